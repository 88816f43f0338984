package dev.surety.gate.guard.shell;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Backslash escapes, as `$'...'`, `printf` and most languages' strings have them.
public final class Escapes {
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\(?:x(\\p{XDigit}{1,2})|u(\\p{XDigit}{4})|([0-7]{1,3})|(.))");

  private Escapes() {}

  public static String decode(String text) {
    return ESCAPE.matcher(text).replaceAll(escape -> Matcher.quoteReplacement(meaning(escape)));
  }

  private static String meaning(MatchResult escape) {
    for (int group = 1; group <= 3; group++) {
      if (escape.group(group) != null) {
        return Character.toString(Integer.parseInt(escape.group(group), group == 3 ? 8 : 16));
      }
    }
    return switch (escape.group(4)) {
      case "n" -> "\n";
      case "t" -> "\t";
      case "\\", "'", "\"" -> escape.group(4);
      default -> escape.group();
    };
  }
}
