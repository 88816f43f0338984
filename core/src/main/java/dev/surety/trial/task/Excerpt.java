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
    int extra = safe.length() - limit;
    return extra <= 0
        ? safe
        : safe.substring(0, limit / 2)
            + "\n["
            + extra
            + " characters left out]\n"
            + safe.substring(limit / 2 + extra);
  }
}
