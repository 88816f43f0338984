package dev.surety.rules.ci;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/// What a command does.
///
/// @param extensions those of the files it checks; empty when they are not known
record Tool(String name, Purpose purpose, List<String> extensions) {
  enum Purpose {
    TEST(
        "(?<!(?:obsolete|outdated|unused|stale|dead) )(?:tests|specs)|testing|suites?|e2e|test "
            + Admission.PART),
    LINT("lint\\w*|style|static analysis"),
    FORMAT("format\\w*|fmt|style|lint\\w*"),
    TYPES("types?|typing|type-?check\\w*"),
    AUDIT("audit\\w*|security|scan\\w*"),
    COVERAGE("coverage"),
    /// A check of some other kind, known only by its name.
    OTHER("checks?|verif\\w+|validat\\w+"),
    BUILD("builds?|compil\\w+"),
    /// Runs something that cannot be read, and which may hold any check.
    OPAQUE(""),
    /// Nothing suggests that it checks anything.
    NONE("");

    private final String nouns;

    Purpose(String nouns) {
      this.nouns = nouns;
    }

    /// A pattern for what people call such a check.
    String nouns() {
      return nouns;
    }

    boolean isCheck() {
      return !nouns.isEmpty();
    }
  }

  private static final Pattern CHORE =
      Pattern.compile(
          "(?<![a-z])(install|set ?-?up|upload|publish|report|results?|download|prepare|start|stop"
              + "|cache|generate|gen|clean|watch|fix|update|deps|dependencies|data|debug|summary"
              + "|build|clone|deploy|release|notify|comment|if|whether|version|out|serve|open|create"
              + "|diagnostics?|logs?|print|show|dump|bench\\w*)(?![a-z])");
  private static final Pattern CHECK_NAME =
      Pattern.compile(
          "(?<![a-z])(?:((?:unit|run|smoke)?tests?|specs?|e2e)|(lint\\w*)|(type[- ]?check|typing)"
              + "|checks?|verify|validate|ci)(?![a-z])");

  static Tool of(String name, Purpose purpose) {
    return new Tool(name, purpose, List.of());
  }

  /// What the name of a step, script or target says it is for.
  static Optional<Purpose> purposeOf(String name) {
    var lower = name.toLowerCase(Locale.ROOT);
    var word = CHECK_NAME.matcher(lower);
    if (CHORE.matcher(lower).find()) {
      return Optional.empty();
    }
    var purposes = EnumSet.noneOf(Purpose.class);
    while (word.find()) {
      purposes.add(
          word.group(1) != null
              ? Purpose.TEST
              : word.group(2) != null
                  ? Purpose.LINT
                  : word.group(3) != null ? Purpose.TYPES : Purpose.OTHER);
    }
    return purposes.stream().findFirst();
  }

  /// Whether its program is one of those in `tools.txt`.
  boolean isKnown() {
    return KnownTool.isProgram(name.split(" ", 2)[0]);
  }

  /// Whether one could take the other's place, as Vitest can Jest's.
  boolean resembles(Tool other) {
    return purpose == other.purpose && sharesLanguage(other);
  }

  boolean sharesLanguage(Tool other) {
    return extensions.isEmpty()
        || other.extensions.isEmpty()
        || !Collections.disjoint(extensions, other.extensions);
  }
}
