package dev.surety.rules.revert;

import dev.surety.config.VerifySettings;
import dev.surety.git.RecentHistory;
import dev.surety.rules.Change;
import dev.surety.rules.Rule;
import java.util.List;
import java.util.Optional;

/// The rules of the `revert` family.
public final class RevertRules {
  public static final List<Rule> ALL = List.of(new SilentRevert(), new ShallowHistory());

  private RevertRules() {}

  /// The work that was recent when the change was made. A change with no base has none.
  static Optional<RecentHistory> history(Change change) {
    var since = change.time().minus(change.config().get(VerifySettings.RECENT));
    return change
        .base()
        .filter(_ -> !change.files().isEmpty())
        .map(base ->
            change.reading(
                RecentHistory.class,
                _ -> new RecentHistory(change.before().repository(), base, since)));
  }
}
