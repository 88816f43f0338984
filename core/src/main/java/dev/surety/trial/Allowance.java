package dev.surety.trial;

import dev.surety.base.Plural;
import dev.surety.trial.unit.Attempt;
import dev.surety.trial.unit.RunAgent;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Keeps new agent runs within `--max-runs` and `--budget`.
///
/// Each run is given a share of what is left as its own limit, so runs in flight cannot together
/// pass the budget.
final class Allowance {
  private final Plan plan;
  private int runs;
  private int priced;
  private double spent;
  private double reserved;
  private double dearest;
  private @Nullable String exhausted;

  Allowance(Plan plan) {
    this.plan = plan;
  }

  /// Why runs were refused for good, if they were.
  Optional<String> exhausted() {
    return Optional.ofNullable(exhausted);
  }

  /// The unit with its share of the budget, unless it cannot start now.
  Optional<RunAgent> admit(RunAgent unit, int freeSlots) {
    if (runs >= plan.maxRuns().orElse(Integer.MAX_VALUE)) {
      exhausted = "The limit of " + Plural.of(runs, "run") + " was reached.";
    }
    if (exhausted != null) {
      return Optional.empty();
    }
    if (plan.budgetUsd().isEmpty()) {
      runs++;
      return Optional.of(unit);
    }
    double free = plan.budgetUsd().get() - spent - reserved;
    if (free <= 0
        || (priced > 0 && free < spent / priced)
        || (reserved > 0 && free < 2 * dearest)) {
      exhausted = reserved > 0 ? null : budgetSpent();
      return Optional.empty();
    }
    double share =
        priced == 0 ? free : free / Math.clamp((long) (free / (2 * dearest)), 1, freeSlots);
    runs++;
    reserved += share;
    return Optional.of(unit.spendingAtMost(share));
  }

  /// Books a finished run, and says whether its share of the budget is what ended it.
  boolean settle(RunAgent unit, Attempt attempt) {
    var share = unit.budgetUsd();
    var run = attempt.run();
    if (share == null) {
      return false;
    }
    reserved = reserved - share < 1e-9 ? 0 : reserved - share;
    var cost = run == null ? null : run.telemetry().costUsd();
    if (cost == null) {
      if (attempt.counts()) {
        exhausted =
            unit.agent().name() + " reports no cost, so the budget cannot be kept. Use --max-runs.";
      }
      return false;
    }
    priced++;
    spent += cost;
    dearest = Math.max(dearest, cost);
    boolean cutShort = !attempt.counts() && cost >= share;
    if (cutShort) {
      exhausted = budgetSpent();
    }
    return cutShort;
  }

  private String budgetSpent() {
    return String.format(
        Locale.ROOT,
        "$%.2f of the budget of $%.2f is spent, and the rest will not cover another run.",
        spent,
        plan.budgetUsd().orElseThrow());
  }
}
