package dev.surety.cli.gate;

import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.gate.Decision;
import dev.surety.gate.Outcome;
import dev.surety.git.Commit;

/// A decision for people: a line for each reason, then the answer.
final class DecisionText {
  private DecisionText() {}

  static void write(Decision decision, Terminal out) {
    writeReasons(decision, out);
    var verdict =
        switch (decision.outcome()) {
          case ALLOW -> "may merge";
          case NEEDS_APPROVAL -> "needs a person's approval";
          case WAIT -> "may not merge yet";
          case BLOCK -> "may not merge";
        };
    var at = decision.head().isEmpty() ? "" : " at " + Commit.abbreviate(decision.head());
    out.write(style(decision.outcome()), name(decision) + " " + verdict + at + ".").line("");
    if (decision.allows()) {
      out.line("  " + decision.mergeCommand());
    }
  }

  static void writeReasons(Decision decision, Terminal out) {
    for (var reason : decision.reasons()) {
      var label =
          switch (reason.outcome()) {
            case ALLOW -> "note";
            case NEEDS_APPROVAL -> "approve";
            case WAIT -> "wait";
            case BLOCK -> "block";
          };
      out.write(
          reason.stops() ? style(reason.outcome()) : Style.DIM,
          label + "[" + (reason.excuse().isEmpty() ? reason.code() : reason.excuse()) + "]");
      out.line(": " + reason.line());
    }
  }

  static String name(Decision decision) {
    return decision.repository() + "#" + decision.request();
  }

  private static Style style(Outcome outcome) {
    return switch (outcome) {
      case ALLOW -> Style.GREEN;
      case NEEDS_APPROVAL, WAIT -> Style.YELLOW;
      case BLOCK -> Style.RED;
    };
  }
}
