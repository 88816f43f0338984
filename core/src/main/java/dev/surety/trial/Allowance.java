package dev.surety.trial;

import dev.surety.base.Plural;
import dev.surety.trial.unit.Attempt;
import dev.surety.trial.unit.RunAgent;
import dev.surety.trial.unit.Spending;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Keeps new agent runs within `--max-runs` and `--budget`.
///
/// Each run is given a share of what is left as its own limit, so runs in flight cannot together
/// pass the budget.
final class Allowance {
  private final Plan plan;
  private final Supplier<Optional<Spending>> inAll;
  private int runs;
  private Spending settled = Spending.NONE;
  private double reserved;
  private @Nullable String exhausted;

  /// `inAll` is [UnitExecutor#spending].
  Allowance(Plan plan, Supplier<Optional<Spending>> inAll) {
    this.plan = plan;
    this.inAll = inAll;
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
    var spent = spent();
    double free = plan.budgetUsd().get() - spent.usd() - reserved;
    double ample = 2 * spent.dearest();
    if (free <= 0
        || (spent.runs() > 0 && free < spent.usd() / spent.runs())
        || (reserved > 0 && free < ample)) {
      exhausted = reserved > 0 ? null : budgetSpent();
      return Optional.empty();
    }
    double share =
        spent.runs() == 0 ? free : free / Math.max(1, Math.min((long) (free / ample), freeSlots));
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
    settled = settled.plus(cost);
    boolean cutShort = !attempt.counts() && cost >= share;
    if (cutShort) {
      exhausted = budgetSpent();
    }
    return cutShort;
  }

  private Spending spent() {
    return inAll.get().orElse(settled);
  }

  private String budgetSpent() {
    return String.format(
        Locale.ROOT,
        "$%.2f of the budget of $%.2f is spent, and the rest will not cover another run.",
        spent().usd(),
        plan.budgetUsd().orElseThrow());
  }
}
