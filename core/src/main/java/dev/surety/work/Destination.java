package dev.surety.work;

import dev.surety.config.WorkSettings;
import dev.surety.git.Commit;

/// Where accepted changes go.
public sealed interface Destination permits LandingBranch, Proposals {
  static Destination of(Site site) {
    return site.config().get(WorkSettings.PULL_REQUESTS)
        ? new Proposals(site)
        : new LandingBranch(site);
  }

  /// The commit that work starts from and is merged with, brought up to date. Throws [Held] when
  /// nothing could land on it.
  Commit tip();

  /// The branch's name.
  String name();
}
