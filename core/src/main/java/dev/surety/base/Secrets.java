package dev.surety.base;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Well-known credential formats: finds them, and takes them out of text that will be shown or
/// kept.
///
/// One pass compares prefixes at the start of each word. A pattern is compiled only once its prefix
/// has been seen, so ordinary text costs no regular expression at all.
public final class Secrets {
  public static final String PRIVATE_KEY = "private key";
  public static final String URL_PASSWORD = "password in a URL";
  public static final String REDACTED = "[redacted]";

  /// A credential of the named kind, from `start` up to `end` in the searched text.
  ///
  /// @param distinctive false when text of this format is often public or harmless
  public record Match(String kind, int start, int end, boolean distinctive) {}

  private static final String KEY_HEADER = "-----BEGIN ";
  private static final String KEY_FOOTER = "-----END ";

  /// Room for encryption headers, or for the quotes and indentation of a string literal.
  private static final int LONGEST_GAP_IN_KEY = 200;

  private static final int SHORTEST_KEY_LINE = 20;

  private Secrets() {}

  /// The matches in order; none overlaps another.
  public static List<Match> find(String text) {
    var matches = new ArrayList<Match>();
    int at = 0;
    while (at < text.length()) {
      var match = text.charAt(at) == '-' ? privateKey(text, at) : SecretFormat.matchAt(text, at);
      if (match == null) {
        at++;
      } else {
        matches.add(match);
        at = match.end();
      }
    }
    return matches;
  }

  public static String redact(String text) {
    var matches = find(text);
    if (matches.isEmpty()) {
      return text;
    }
    var redacted = new StringBuilder();
    int copied = 0;
    for (var match : matches) {
      redacted.append(text, copied, match.start()).append(REDACTED);
      copied = match.end();
    }
    return redacted.append(text, copied, text.length()).toString();
  }

  /// From the header to the footer, or to the end of the body when the text was cut short.
  private static @Nullable Match privateKey(String text, int start) {
    int body = afterKeyMarker(text, start, KEY_HEADER);
    if (body < 0) {
      return null;
    }
    int end = body;
    int run = 0;
    for (int at = body; at < text.length() && at - end < LONGEST_GAP_IN_KEY; at++) {
      int footer = afterKeyMarker(text, at, KEY_FOOTER);
      if (footer >= 0) {
        return new Match(PRIVATE_KEY, start, footer, true);
      }
      char c = text.charAt(at);
      run = SecretFormat.isAlphanumeric(c) || c == '+' || c == '/' || c == '=' ? run + 1 : 0;
      boolean cutShort = run > 0 && at == text.length() - 1 && at - run <= end + 1;
      end = run >= SHORTEST_KEY_LINE || cutShort ? at + 1 : end;
    }
    return end == body ? null : new Match(PRIVATE_KEY, start, end, true);
  }

  private static int afterKeyMarker(String text, int at, String marker) {
    if (!text.startsWith(marker, at)) {
      return -1;
    }
    int label = at + marker.length();
    int dashes = text.indexOf("-----", label, Math.min(text.length(), label + 48));
    return dashes >= 0 && text.substring(label, dashes).contains("PRIVATE KEY") ? dashes + 5 : -1;
  }
}
