package dev.surety.trial;

import dev.surety.base.Json;
import dev.surety.store.Store;
import dev.surety.trial.grade.Calibrator;
import dev.surety.trial.task.AnswerKey;
import dev.surety.trial.task.Task;
import dev.surety.trial.task.Validation;
import dev.surety.trial.unit.CalibrateTask;
import dev.surety.trial.unit.GradeRun;
import dev.surety.trial.unit.Journal;
import dev.surety.trial.unit.ValidateTask;
import java.util.List;
import java.util.Optional;

/// The stored trials, and the evidence behind them.
public final class Trials {
  private final Store store;
  private final Journal journal;

  public Trials(Store store) {
    this.store = store;
    journal = new Journal(store);
  }

  void save(Trial trial) {
    store.update(
        "INSERT OR REPLACE INTO trials (id, trial) VALUES (?, ?)", trial.id(), Json.write(trial));
  }

  /// Newest first.
  public List<String> ids() {
    return store.query("SELECT id FROM trials ORDER BY rowid DESC", row -> row.getString(1));
  }

  public Optional<Trial> find(String id) {
    return store
        .first("SELECT trial FROM trials WHERE id = ?", row -> row.getString(1), id)
        .map(json -> Json.read(json, Trial.class));
  }

  /// The newest trial in which the named agent was run.
  public Optional<Trial> latestOf(String agent) {
    return ids().stream()
        .flatMap(id -> find(id).stream())
        .filter(trial ->
            trial.agents().stream()
                .anyMatch(one -> one.name().equals(agent) && !one.runs().isEmpty()))
        .findFirst();
  }

  /// A run's claim, suggestions, diff and test log.
  public Optional<GradeRun.Evidence> evidence(RunResult run) {
    return Optional.ofNullable(run.evidence())
        .flatMap(key -> journal.find(key, GradeRun.Evidence.class));
  }

  /// A task's description, and its logs before and after the human's fix.
  public Optional<AnswerKey> answerKey(Trial trial, Task task) {
    return journal
        .find(new ValidateTask(trial.edition(), task.commit()).key(), Validation.class)
        .map(Validation::key);
  }

  public List<Calibrator.Reference> references(Trial trial, Task task) {
    return Optional.ofNullable(trial.calibration().evidence().get(task.commit()))
        .flatMap(key -> journal.find(key, CalibrateTask.References.class))
        .map(CalibrateTask.References::runs)
        .orElse(List.of());
  }
}
