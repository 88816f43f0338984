package dev.surety.forge;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Locale;

/// A check that the forge requires.
///
/// @param app the id of the only GitHub App that may report it, or empty for any
/// @param wildcards whether `name` is a pattern, as on Gitea
public record Requirement(String name, String app, boolean wildcards) {
  public static Requirement named(String name) {
    return new Requirement(name, "", false);
  }

  public boolean covers(String check) {
    return name.equalsIgnoreCase(check) || (wildcards && matches(name, check));
  }

  /// Matches a check's name against a glob in which `*` also crosses slashes.
  public static boolean matches(String pattern, String check) {
    try {
      var glob = "glob:" + withoutSlashes(pattern);
      return FileSystems.getDefault().getPathMatcher(glob).matches(Path.of(withoutSlashes(check)));
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  private static String withoutSlashes(String text) {
    return text.replace('/', '\t').toLowerCase(Locale.ROOT);
  }
}
