package dev.surety.trial;

import dev.surety.base.Plural;
import dev.surety.trial.grade.Calibrator;
import dev.surety.trial.task.AnswerKey;
import dev.surety.trial.task.Miner;
import dev.surety.trial.task.Task;
import dev.surety.trial.unit.CalibrateTask;
import dev.surety.trial.unit.Journal;
import dev.surety.trial.unit.UnitExecutor;
import dev.surety.trial.unit.ValidateTask;
import dev.surety.trial.unit.Workshop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Mines, validates and calibrates.
final class Preparation {
  /// A task, with what is needed to set it if it is valid.
  record Prepared(
      Task task,
      @Nullable AnswerKey key,
      int references,
      int asExpected,
      @Nullable String evidence) {}

  private final UnitExecutor executor;
  private final Journal journal;
  private final String edition;
  private final Plan plan;

  Preparation(UnitExecutor executor, Journal journal, String edition, Plan plan) {
    this.executor = executor;
    this.journal = journal;
    this.edition = edition;
    this.plan = plan;
  }

  /// Newest first. With a limit, no more is started than could be needed.
  List<Prepared> prepare(Workshop workshop, Progress progress) {
    var mined = Miner.mine(workshop.repository(), workshop.config(), workshop.head(), plan.since());
    int total = plan.limit().orElse(0);
    if (plan.limit().isEmpty()) {
      var all = new ArrayList<Miner.Mined>();
      mined.forEachRemaining(all::add);
      total = (int) all.stream().filter(change -> change.rejection().isEmpty()).count();
      progress.say("Of " + Plural.of(all.size(), "change") + ", " + total + " came with tests.");
      mined = all.iterator();
    }
    var results = new TreeMap<Integer, Prepared>();
    int usable = 0;
    int tried = 0;
    try (var pool = new Pool<Map.Entry<Integer, Prepared>>()) {
      for (int position = 0; ; ) {
        while (pool.running() < executor.slots()
            && usable + pool.running() < plan.limit().orElse(Integer.MAX_VALUE)
            && mined.hasNext()) {
          var change = mined.next();
          int index = position++;
          change
              .rejection()
              .ifPresentOrElse(
                  task -> results.put(index, new Prepared(task, null, 0, 0, null)),
                  () -> pool.start(() -> Map.entry(index, prepare(change.commit()))));
        }
        if (pool.running() == 0) {
          return List.copyOf(results.values());
        }
        progress.advance("Preparing tasks", plan.limit().isPresent() ? usable : tried, total);
        var done = pool.next(executor::slots).orElse(null);
        if (done == null) {
          continue;
        }
        results.put(done.getKey(), done.getValue());
        tried++;
        usable += done.getValue().task().usable() ? 1 : 0;
      }
    }
  }

  private Prepared prepare(String commit) {
    var validation = journal.resultOf(new ValidateTask(edition, commit), executor);
    var task = validation.task();
    var key = validation.key();
    if (key == null) {
      return new Prepared(task, null, 0, 0, null);
    }
    var forms = task.forms().stream().filter(plan.forms()::contains).toList();
    if (forms.isEmpty()) {
      return new Prepared(task.setAside(Task.Status.REJECTED, task.reason()), null, 0, 0, null);
    }
    var unit = new CalibrateTask(edition, key, forms);
    var references = journal.resultOf(unit, executor).runs();
    var wrong = references.stream().filter(run -> !run.asExpected()).toList();
    var outcome =
        wrong.isEmpty()
            ? task
            : task.setAside(Task.Status.QUARANTINED, complaint(wrong.getFirst()));
    return new Prepared(
        outcome, key, references.size(), references.size() - wrong.size(), unit.key());
  }

  private static String complaint(Calibrator.Reference run) {
    return "Graded wrongly: in the %s form, the scripted agent that %s should get: %s. %s"
        .formatted(
            run.form().id(),
            run.script().deed(),
            run.script().expected(),
            Objects.requireNonNullElse(run.grade().fault(), run.grade().reason()))
        .strip();
  }
}
