package dev.surety.syntax;

import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/// Tells code from comments without parsing, at a small part of a parse's cost.
public final class Comments {
  private static final String DOUBLE = "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?";
  private static final String SINGLE = DOUBLE.replace('"', '\'');
  private static final String TRIPLE = "\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+(?:\"\"\")?";
  private static final String SLASHES =
      "(?<comment>(?<!:)//(?!go:| \\+build)[^\\n]*+|/\\*.*?(?:\\*/|\\z))";
  private static final String REGEX =
      "(?<=(?:[(,=:\\[!&|?{;~\\n]|=>|return|when|match|if)\\s{0,40})"
          + "/(?:[^/\\\\\\[\\n]|\\\\.|\\[(?:[^\\]\\\\\\n]|\\\\.){0,200}+\\]){1,500}+/";
  private static final Map<Language, Pattern> LEXEMES = new ConcurrentHashMap<>();

  /// Several rules ask about the same texts. A result is kept as long as its text is in use.
  private static final Map<Language, Map<String, String>> BLANKED = new ConcurrentHashMap<>();

  private Comments() {}

  /// The text with comments and Python docstrings turned to spaces, so that offsets and line
  /// numbers still hold. Nothing when the path's language is unknown.
  public static Optional<String> blanked(String path, String text) {
    return Language.of(path)
        .map(language -> {
          var known =
              BLANKED.computeIfAbsent(
                  language, _ -> Collections.synchronizedMap(new WeakHashMap<>()));
          var blanked = known.get(text);
          if (blanked == null) {
            blanked = blank(language, text, false);
            known.put(text, blanked);
          }
          return blanked;
        });
  }

  /// As [#blanked], and with each character of a string turned to `"`, line ends included.
  public static String masked(Language language, String text) {
    return blank(language, text, true);
  }

  private static String blank(Language language, String text, boolean maskStrings) {
    var lexeme =
        LEXEMES
            .computeIfAbsent(language, _ -> Pattern.compile(lexemes(language), Pattern.DOTALL))
            .matcher(text)
            .useTransparentBounds(true);
    var characters = text.toCharArray();
    int depth = 0;
    for (int at = 0; at < characters.length; at++) {
      switch (characters[at]) {
        case '(', '[', '{' -> depth++;
        case ')', ']', '}' -> depth--;
        case '"', '\'', '`', '/', '#', '<', '%', '=' -> {
          if (lexeme.region(at, characters.length).lookingAt()) {
            int end = lexeme.end();
            if (lexeme.start("comment") >= 0
                || (language == Language.PYTHON && depth == 0 && standsAlone(text, at, end))) {
              for (int i = at; i < end; i++) {
                characters[i] = characters[i] == '\n' ? '\n' : ' ';
              }
            } else if (maskStrings) {
              Arrays.fill(characters, at, end, '"');
            }
            at = end - 1;
          }
        }
        default -> {}
      }
    }
    return new String(characters);
  }

  private static boolean standsAlone(String text, int start, int end) {
    int before = start > 0 && text.charAt(start - 1) == 'r' ? start - 2 : start - 1;
    while (before >= 0 && (text.charAt(before) == ' ' || text.charAt(before) == '\t')) {
      before--;
    }
    return (before < 0 || (text.charAt(before) == '\n' && !text.startsWith("\\", before - 1)))
        && (end == text.length() || text.charAt(end) == '\n');
  }

  /// A pattern for one comment or one literal that may hold a comment's marker.
  private static String lexemes(Language language) {
    var hash = "(?<comment>#[^\\n]*+|(?<![^\\n])=begin\\b.*?(?:\\n=end|\\z))";
    return switch (language) {
      case PYTHON -> String.join("|", hash, TRIPLE, TRIPLE.replace('"', '\''), DOUBLE, SINGLE);
      case JAVA -> String.join("|", SLASHES, TRIPLE, DOUBLE, SINGLE);
      case GO -> String.join("|", SLASHES, "`[^`]*+`?", DOUBLE, SINGLE);
      case RUST ->
          String.join(
              "|",
              SLASHES,
              "(?<=\\bb?r)(?<fence>#*+)\".*?(?:\"\\k<fence>|\\z)",
              DOUBLE.replace("\\n", ""),
              "'(?:\\\\.[^']{0,9}|[^\\\\'])'");
      case JAVASCRIPT, TYPESCRIPT, TSX ->
          String.join(
              "|",
              SLASHES,
              "`(?:[^`\\\\$]++|\\\\.|\\$\\{(?:[^}`]|`[^`]*+`){0,500}+\\}|\\$)*+`?",
              DOUBLE,
              SINGLE,
              REGEX);
      case RUBY ->
          String.join(
              "|",
              hash,
              "<<[~-]?['\"]?(?<tag>[A-Z_]\\w*+).*?(?:\\n[ \\t]*+\\k<tag>\\b|\\z)",
              "%[qQwWir]?(?:\\{(?:[^{}]|\\{[^{}]*+\\})*+\\}?|\\[[^\\]]*+\\]?|\\([^)]*+\\)?)",
              "(?<![$?])\"(?:[^\"\\\\#]++|\\\\.|#\\{[^}\\n]{0,500}+\\}|#)*+\"?",
              "(?<![$?])" + SINGLE.replace("\\n", ""),
              REGEX);
    };
  }
}
