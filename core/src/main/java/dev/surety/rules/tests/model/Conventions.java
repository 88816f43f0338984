package dev.surety.rules.tests.model;

import dev.surety.base.Resources;
import dev.surety.syntax.Language;
import dev.surety.syntax.Node;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/// How one language's test frameworks spell things, from that language's table.
public final class Conventions {
  /// A row of a table. Its pattern must match at the start of a path, a dotted call or an
  /// annotation without its punctuation.
  public enum Term {
    /// Paths that runners collect by default.
    FILE,
    TEST_NAME,
    TEST_ANNOTATION,
    TEST_CALL,
    GROUP_CALL,
    /// Code that runs around each test.
    HOOK,
    /// Calls that define a name, as RSpec's `let` does.
    DEFINE,
    /// Annotations, options and forms of a test's call that switch it off.
    OFF,
    /// The same, under a condition.
    OFF_IF,
    /// Calls that end a running test without failing it.
    SKIP,
    /// The same, under a condition in their arguments.
    SKIP_IF,
    FOCUS,
    /// Annotations that expect a failure.
    INVERT,
    FAIL,
    /// Calls and annotations that hold rows of cases.
    TABLE,
    /// Annotations that are one row each.
    ROW,
    STUB
  }

  private static final Map<String, Conventions> TABLES = new ConcurrentHashMap<>();

  private final Map<Term, Pattern> patterns = new EnumMap<>(Term.class);

  private Conventions(String table) {
    for (var row : Resources.text(Conventions.class, table + ".table").lines().toList()) {
      int space = row.indexOf(' ');
      patterns.put(
          Term.valueOf(row.substring(0, space)), Pattern.compile(row.substring(space).strip()));
    }
  }

  public static Conventions of(Language language) {
    var table =
        switch (language) {
          case TYPESCRIPT, TSX -> Language.JAVASCRIPT;
          default -> language;
        };
    return TABLES.computeIfAbsent(table.name().toLowerCase(Locale.ROOT), Conventions::new);
  }

  public boolean is(Term term, String text) {
    var pattern = patterns.get(term);
    return pattern != null && pattern.matcher(text).lookingAt();
  }

  /// An annotation as the tables spell it.
  static String spelling(Node annotation) {
    var text = annotation.text();
    return text.substring(text.startsWith("#") ? text.indexOf('[') + 1 : 1)
        .replace(" ", "")
        .replace("\n", "");
  }
}
