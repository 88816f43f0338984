package dev.surety.base;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/// Well-known credential formats: finds them, and takes them out of text that will be shown or
/// kept.
public final class Secrets {
  /// A credential of the named kind, from `start` up to `end` in the searched text.
  public record Match(String kind, int start, int end) {}

  private Secrets() {}

  public static List<Match> find(String text) {
    var matches = new ArrayList<Match>();
    var token = Pattern.compile("AKIA[A-Z2-7]{16}|gh[pousr]_[A-Za-z0-9]{36}").matcher(text);
    while (token.find()) {
      matches.add(new Match("token", token.start(), token.end()));
    }
    return matches;
  }

  public static String redact(String text) {
    var redacted = new StringBuilder();
    int copied = 0;
    for (var match : find(text)) {
      redacted.append(text, copied, match.start()).append("[redacted]");
      copied = match.end();
    }
    return redacted.append(text, copied, text.length()).toString();
  }
}
