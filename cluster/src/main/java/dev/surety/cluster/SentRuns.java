package dev.surety.cluster;

import dev.surety.base.Json;
import dev.surety.store.Store;
import dev.surety.trial.Plan;
import dev.surety.trial.unit.Attempt;
import dev.surety.trial.unit.Journal;
import dev.surety.trial.unit.RunAgent;
import dev.surety.trial.unit.Spending;
import java.util.List;

/// The agent runs that a trial has sent out, kept so that `--budget`, `--max-runs` and `--fresh`
/// mean the same after its client has died and come back. A run that was lost with its worker has a
/// row too, under `lost/`.
record SentRuns(Store store, String trial) {
  void sent(RunAgent unit) {
    store.update(
        "INSERT OR IGNORE INTO cluster_runs (trial, key, unit) VALUES (?, ?, ?)",
        trial,
        unit.key(),
        Json.write(unit));
  }

  /// The journal gets the result in the same step, or a client that died in between would neither
  /// have the run nor ask for it.
  void returned(RunAgent unit, Attempt attempt, int lost) {
    var run = attempt.run();
    store.atomically(() -> {
      var _ = new Journal(store).keep(unit, attempt);
      store.update(
          "UPDATE cluster_runs SET unit = NULL, cost_usd = ? WHERE trial = ? AND key = ?",
          run == null ? null : run.telemetry().costUsd(),
          trial,
          unit.key());
      for (int n = 0; n < lost; n++) {
        store.update(
            "INSERT OR IGNORE INTO cluster_runs (trial, key) VALUES (?, ?)",
            trial,
            "lost/" + n + "/" + unit.key());
      }
    });
  }

  /// Nobody knows what a lost run cost, so it counts as much as the dearest that came back.
  Spending spending() {
    return store
        .first(
            "SELECT count(cost_usd), total(cost_usd), max(cost_usd), total(key LIKE 'lost/%') FROM cluster_runs WHERE trial = ?",
            row ->
                row.getInt(1) == 0
                    ? Spending.NONE
                    : new Spending(
                        row.getInt(1) + row.getInt(4),
                        row.getDouble(2) + row.getInt(4) * row.getDouble(3),
                        row.getDouble(3)),
            trial)
        .orElseThrow();
  }

  List<RunAgent> underway() {
    return store.query(
        "SELECT unit FROM cluster_runs WHERE trial = ? AND unit IS NOT NULL",
        row -> Json.read(row.getString(1), RunAgent.class),
        trial);
  }

  /// The plan, less the runs that were sent.
  Plan whatIsLeftOf(Plan plan) {
    var sql = "SELECT count(*) FROM cluster_runs WHERE trial = ? AND key NOT LIKE 'lost/%'";
    int runs = store.first(sql, row -> row.getInt(1), trial).orElseThrow();
    return new Plan(
        plan.agents(),
        plan.forms(),
        plan.since(),
        plan.limit(),
        plan.repeats(),
        plan.early(),
        plan.fresh() && runs == 0,
        plan.maxRuns().map(most -> Math.max(0, most - runs)),
        plan.budgetUsd(),
        plan.report());
  }

  void forget() {
    store.update("DELETE FROM cluster_runs WHERE trial = ?", trial);
  }
}
