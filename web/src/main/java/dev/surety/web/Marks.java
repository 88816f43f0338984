package dev.surety.web;

import dev.surety.trial.verdict.Verdict;
import java.util.Locale;

/// How values are drawn: class names, and places on a plot.
public final class Marks {
  private Marks() {}

  public static String tone(Verdict verdict) {
    return switch (verdict) {
      case HIRE -> "good";
      case PROBATION -> "warn";
      case NO_HIRE -> "bad";
      case TOO_LITTLE_EVIDENCE -> "muted";
    };
  }

  public static String diffLine(String line) {
    if (line.startsWith("diff ")
        || line.startsWith("@@")
        || line.startsWith("+++ ")
        || line.startsWith("--- ")) {
      return "muted";
    }
    return line.startsWith("+") ? "good" : line.startsWith("-") ? "bad" : "";
  }

  /// A rate as a place across a plot.
  public static String across(double rate) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * rate);
  }
}
