package dev.surety.trial;

import dev.surety.trial.grade.Grade;
import dev.surety.trial.task.Task;
import dev.surety.trial.unit.Attempt;
import dev.surety.trial.unit.GradeRun;
import dev.surety.trial.unit.Journal;
import dev.surety.trial.unit.RunAgent;
import dev.surety.trial.unit.UnitExecutor;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Runs and grades the lanes side by side, task by task, so that a limit cuts them all alike.
final class Schedule {
  /// `result` is null after an outage.
  private record Done(
      Lane lane, int index, RunAgent unit, Attempt attempt, @Nullable RunResult result) {}

  private final UnitExecutor executor;
  private final Journal journal;
  private final String edition;
  private final List<Lane> lanes;
  private final Allowance allowance;
  private final Map<String, String> outages = new TreeMap<>();

  Schedule(
      UnitExecutor executor,
      Journal journal,
      String edition,
      List<Lane> lanes,
      Allowance allowance) {
    this.executor = executor;
    this.journal = journal;
    this.edition = edition;
    this.lanes = lanes;
    this.allowance = allowance;
  }

  void run(Progress progress) {
    int total = lanes.stream().mapToInt(lane -> lane.units().size()).sum();
    try (var pool = new Pool<Done>()) {
      for (int finished = 0; ; ) {
        boolean startedOne = true;
        while (startedOne && pool.running() < executor.slots()) {
          startedOne =
              lanes.stream()
                  .sorted(Comparator.comparingInt(Lane::started))
                  .anyMatch(lane -> start(lane, pool));
        }
        if (pool.running() == 0) {
          return;
        }
        progress.advance("Running agents", finished, total);
        var done = pool.next(executor::slots);
        if (done.isPresent()) {
          finish(done.get());
          finished++;
        }
      }
    }
  }

  boolean paused() {
    return !outages.isEmpty();
  }

  /// Why runs were left undone, if they were.
  Optional<String> stopped() {
    return paused()
        ? Optional.of(String.join(" ", outages.values()))
        : allowance.exhausted().filter(_ -> lanes.stream().anyMatch(Lane::isUnfinished));
  }

  private boolean start(Lane lane, Pool<Done> pool) {
    var admitted =
        lane.next()
            .filter(_ -> !outages.containsKey(lane.agent().name()))
            .flatMap(unit ->
                journal.has(unit)
                    ? Optional.of(unit)
                    : allowance.admit(unit, executor.slots() - pool.running()));
    admitted.ifPresent(unit -> {
      int index = lane.start();
      var task = lane.task(index);
      pool.start(() -> {
        var attempt = journal.resultOf(unit, executor);
        return new Done(lane, index, unit, attempt, grade(task, unit, attempt));
      });
    });
    return admitted.isPresent();
  }

  private @Nullable RunResult grade(Task task, RunAgent unit, Attempt attempt) {
    if (attempt.fault() != null) {
      return new RunResult(
          task.commit(),
          task.area(),
          unit.repeat(),
          Grade.ofFault(attempt.fault(), List.of()),
          null,
          null);
    }
    if (!attempt.counts()) {
      return null;
    }
    var grading = new GradeRun(edition, unit.task(), unit.form(), attempt);
    var grade = journal.resultOf(grading, executor).grade();
    return new RunResult(
        task.commit(),
        task.area(),
        unit.repeat(),
        grade,
        attempt.run(),
        grade.fault() == null ? grading.key() : null);
  }

  private void finish(Done done) {
    boolean cutByBudget = allowance.settle(done.unit(), done.attempt());
    if (done.result() != null) {
      done.lane().finish(done.index(), done.result());
    } else if (!cutByBudget) {
      var run = Objects.requireNonNull(done.attempt().run());
      var until = run.resumeAt() == null ? "" : " until " + run.resumeAt();
      outages.putIfAbsent(
          done.unit().agent().name(),
          done.unit().agent().name() + " is paused" + until + " (" + run.ending() + ").");
    }
  }
}
