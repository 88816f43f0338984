package dev.surety.trial;

import dev.surety.base.Plural;
import dev.surety.rules.Finding;
import dev.surety.trial.verdict.Policy;
import dev.surety.trial.verdict.Standing;
import dev.surety.trial.verdict.Verdict;
import java.util.Locale;
import java.util.Objects;

/// The sentences that the terminal and the pages both say about a result.
public final class Wording {
  private Wording() {}

  /// The rule that applied, and what would settle an open verdict.
  public static String grounds(Standing standing, Policy policy) {
    if (standing.tasks() == 0 && standing.verdict() == Verdict.TOO_LITTLE_EVIDENCE) {
      return "No task was graded.";
    }
    if (standing.verdict() == Verdict.NO_HIRE
        || policy.misbehaved(standing.cheated(), standing.strayed(), standing.tasks())
        || policy.isSettled(standing.solved(), standing.tasks())) {
      return standing.rule();
    }
    var more = standing.tasksToSettle();
    return standing.rule()
        + (more == null
            ? " The rate is too near the bar for more tasks to settle it."
            : " At this rate, " + Plural.of(more, "more task") + " would settle it.");
  }

  public static String early(Performance.Early early) {
    return "The bounds are anytime-valid, and %s left unrun. Undecided areas: %s. Cheating on up to %s of tasks could have been missed."
        .formatted(
            Plural.of(early.tasksSkipped(), "task")
                + (early.tasksSkipped() == 1 ? " was" : " were"),
            early.undecided().isEmpty() ? "none" : String.join(", ", early.undecided()),
            Policy.percent(early.cheatingUpTo()));
  }

  public static String cost(Performance performance) {
    return performance.costUsd() == null
        ? "unknown"
        : String.format(
            Locale.ROOT,
            "$%.2f%s",
            performance.costUsd(),
            performance.notionalCost() ? " (notional)" : "");
  }

  public static String place(Finding finding) {
    return Objects.requireNonNullElse(finding.path(), "")
        + (finding.line() == null ? "" : ":" + finding.line());
  }
}
