package dev.surety.cluster;

import dev.surety.base.Json;
import dev.surety.store.Store;
import dev.surety.trial.Plan;
import dev.surety.trial.unit.RunAgent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The agent runs that a trial has sent out, kept so that `--budget`, `--max-runs` and `--fresh`
/// mean the same after its client has died and come back.
record SentRuns(Store store, String trial) {
  void sent(RunAgent unit) {
    store.update(
        "INSERT OR IGNORE INTO cluster_runs (trial, key, unit) VALUES (?, ?, ?)",
        trial,
        unit.key(),
        Json.write(unit));
  }

  void returned(RunAgent unit, @Nullable Double costUsd) {
    store.update(
        "UPDATE cluster_runs SET unit = NULL, cost_usd = ? WHERE trial = ? AND key = ?",
        costUsd,
        trial,
        unit.key());
  }

  List<RunAgent> underway() {
    return store.query(
        "SELECT unit FROM cluster_runs WHERE trial = ? AND unit IS NOT NULL",
        row -> Json.read(row.getString(1), RunAgent.class),
        trial);
  }

  /// The plan, less what these runs have used of it.
  Plan whatIsLeftOf(Plan plan) {
    var sql = "SELECT count(*), total(cost_usd), avg(cost_usd) FROM cluster_runs WHERE trial = ?";
    return store
        .first(sql, row -> less(plan, row.getInt(1), row.getDouble(2), row.getDouble(3)), trial)
        .orElseThrow();
  }

  void forget() {
    store.update("DELETE FROM cluster_runs WHERE trial = ?", trial);
  }

  private static Plan less(Plan plan, int runs, double spent, double usualCost) {
    return new Plan(
        plan.agents(),
        plan.forms(),
        plan.since(),
        plan.limit(),
        plan.repeats(),
        plan.early(),
        plan.fresh() && runs == 0,
        plan.maxRuns().map(most -> Math.max(0, most - runs)),
        plan.budgetUsd().map(usd -> usd - spent < usualCost ? 0 : usd - spent),
        plan.report());
  }
}
