package dev.surety.trial.task;

import dev.surety.base.Secrets;

/// Long text as a trial keeps it: free of secrets, and with its middle cut out past a limit.
public final class Excerpt {
  private static final int LOG_LIMIT = 24 << 10;
  private static final int DIFF_LIMIT = 200 << 10;

  private Excerpt() {}

  public static String ofLog(String text) {
    return of(text, LOG_LIMIT);
  }

  public static String ofDiff(String text) {
    return of(text, DIFF_LIMIT);
  }

  private static String of(String text, int limit) {
    var safe = Secrets.redact(text);
    if (safe.length() <= limit) {
      return safe;
    }
    int from = boundary(safe, limit / 2);
    int to = boundary(safe, safe.length() - limit / 2);
    return safe.substring(0, from)
        + "\n["
        + (to - from)
        + " characters left out]\n"
        + safe.substring(to);
  }

  /// The index, or the next one if it lies within a character.
  static int boundary(String text, int index) {
    return index < text.length() && Character.isLowSurrogate(text.charAt(index))
        ? index + 1
        : index;
  }
}
