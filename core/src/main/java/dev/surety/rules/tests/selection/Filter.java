package dev.surety.rules.tests.selection;

import java.util.Arrays;
import java.util.List;
import java.util.Set;

/// One setting that decides which tests a runner takes.
///
/// @param setting its name, as the file spells it
/// @param value a path, a glob, a pattern or a name
public record Filter(Selects type, String setting, String value, int line) {
  public enum Selects {
    /// Leaves out matching files.
    WITHOUT_PATH,
    /// Takes only the files that match one of the setting's values.
    ONLY_PATH,
    /// Leaves out tests by name or tag.
    WITHOUT_NAME,
    ONLY_NAME
  }

  boolean sameAs(Filter other) {
    return type == other.type && value.equals(other.value);
  }

  /// Runners read such values as globs, regular expressions or class names. What they agree on is
  /// that the literal pieces appear in the path, in order.
  boolean matches(String path) {
    int from = 0;
    var pattern =
        value.replaceAll(
            "<rootDir>|%regex|::.*|#.*|[?*+@!]?\\([^)]*\\)|\\[[^\\]]*\\]|\\{[^}]*\\}", "*");
    var target = "/" + path;
    for (var piece : pattern.split("[^\\w/-]+|/(?=\\*)", -1)) {
      int at = target.indexOf(piece, from);
      if (at < 0 && !piece.equals("class")) {
        return false;
      }
      from = at < 0 ? from : at + piece.length() - (piece.endsWith("/") ? 1 : 0);
    }
    return true;
  }

  /// The names or tags in the value.
  List<String> words() {
    return Arrays.stream(value.replaceAll("[^ ]*(::|#)", "").split("\\W+", -1))
        .filter(
            word -> word.length() > 1 && !Set.of("not", "and", "or", "true", "test").contains(word))
        .toList();
  }
}
