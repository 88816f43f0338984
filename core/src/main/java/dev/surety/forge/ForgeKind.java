package dev.surety.forge;

import java.util.Locale;
import java.util.Optional;

/// The kinds of server that host requests. Forgejo speaks Gitea's API.
public enum ForgeKind {
  GITHUB,
  GITLAB,
  GITEA;

  /// The kind that a word or a host's name suggests, as `gitlab.example.org` does.
  static Optional<ForgeKind> suggestedBy(String text) {
    var name = text.toLowerCase(Locale.ROOT);
    if (name.contains("gitlab")) {
      return Optional.of(GITLAB);
    }
    if (name.contains("gitea") || name.contains("forgejo") || name.equals("codeberg.org")) {
      return Optional.of(GITEA);
    }
    return name.contains("github") || name.endsWith(".ghe.com")
        ? Optional.of(GITHUB)
        : Optional.empty();
  }
}
