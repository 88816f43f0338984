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

  /// For the name of a state or outcome of any kind.
  public static String tone(String state) {
    return switch (state) {
      case "accept",
          "allow",
          "approved",
          "attested",
          "current",
          "finished",
          "landed",
          "lands",
          "passed",
          "signed",
          "whole" ->
          "good";
      case "asserted",
          "blocked",
          "doubt",
          "flagged",
          "needs-person",
          "needs_approval",
          "needs_person",
          "no evidence",
          "note",
          "proposed",
          "self-attested",
          "skipped",
          "stale",
          "undetermined",
          "untested",
          "unvouched",
          "wait",
          "waiting",
          "waived" ->
          "warn";
      case "block",
          "broken",
          "context",
          "demoted",
          "failed",
          "missing",
          "not counted",
          "refused",
          "reject",
          "rejected",
          "stuck",
          "timeout" ->
          "bad";
      default -> "muted";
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
