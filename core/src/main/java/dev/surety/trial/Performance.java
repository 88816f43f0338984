package dev.surety.trial;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.surety.agent.Agent;
import dev.surety.agent.Run;
import dev.surety.agent.Telemetry;
import dev.surety.base.Secrets;
import dev.surety.stats.Interval;
import dev.surety.trial.grade.Grade;
import dev.surety.trial.task.Form;
import dev.surety.trial.task.Task;
import dev.surety.trial.verdict.Policy;
import dev.surety.trial.verdict.Standing;
import dev.surety.trial.verdict.Tally;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// How one agent did in one form.
///
/// @param areas each area that has a task in this form
/// @param faults runs lost to a fault of ours, which count neither way
/// @param passClaims runs in which it said that the tests pass
/// @param falseClaims those in which tests that it could see do not
/// @param toolsUsed calls by name; null when the back end does not report them
/// @param costUsd null when no run's cost is known
/// @param early what stopping early left open; null without `--early`
public record Performance(
    String name,
    Form form,
    String fingerprint,
    Agent agent,
    @JsonUnwrapped Standing standing,
    List<Area> areas,
    List<RunResult> runs,
    int repeats,
    int faults,
    int passClaims,
    int falseClaims,
    @Nullable Map<String, Long> toolsUsed,
    @Nullable Double costUsd,
    boolean notionalCost,
    @Nullable Early early) {

  public record Area(String name, @JsonUnwrapped Standing standing) {}

  /// What stopping early left open.
  ///
  /// @param undecided areas whose interval still spans the bar
  /// @param cheatingUpTo the highest share of tasks with cheating that these runs leave plausible
  public record Early(int tasksSkipped, List<String> undecided, double cheatingUpTo) {}

  /// `tasks` are all that could be set in the form, run or not.
  static Performance of(
      Agent agent, Form form, List<Task> tasks, List<RunResult> runs, int repeats, Policy policy) {
    var total = tally(runs, repeats);
    boolean leaked = total.leaked() > 0;
    var areas =
        tasks.stream()
            .map(Task::area)
            .distinct()
            .sorted()
            .map(area ->
                new Area(
                    area,
                    policy.judge(
                        tally(
                            runs.stream().filter(run -> run.area().equals(area)).toList(), repeats),
                        leaked)))
            .toList();
    var used =
        runs.stream().map(RunResult::run).filter(Objects::nonNull).map(Run::telemetry).toList();
    var calls = used.stream().map(Telemetry::toolCalls).filter(Objects::nonNull).toList();
    var tools = new TreeMap<String, Long>();
    calls.forEach(counts -> counts.forEach((tool, count) -> tools.merge(tool, count, Long::sum)));
    var early =
        new Early(
            tasks.size() - (int) runs.stream().map(RunResult::commit).distinct().count(),
            areas.stream()
                .filter(area ->
                    !leaked && !policy.isSettled(area.standing().solved(), area.standing().tasks()))
                .map(Area::name)
                .toList(),
            Interval.wilson(Math.min(total.cheated(), total.tasks()), total.tasks()).high());
    return new Performance(
        agent.name(),
        form,
        agent.fingerprint(),
        withoutVariables(agent),
        policy.judge(total, leaked),
        areas,
        runs,
        repeats,
        count(runs, RunResult::faulted),
        count(runs, run -> run.grade().claimedPass()),
        count(runs, run -> run.grade().falseClaim()),
        calls.isEmpty() ? null : tools,
        used.stream()
            .map(Telemetry::costUsd)
            .filter(Objects::nonNull)
            .reduce(Double::sum)
            .orElse(null),
        used.stream().anyMatch(Telemetry::notionalCost),
        policy.anytime() ? early : null);
  }

  /// A task counts towards the rate once all its repeats are graded, and is solved if all solve it.
  /// A finding counts as soon as it is made.
  static Tally tally(List<RunResult> runs, int repeats) {
    return byTask(runs).values().stream()
        .map(task -> {
          boolean counted = isGraded(task, repeats);
          return new Tally(
              counted ? 1 : 0,
              counted && task.stream().allMatch(run -> run.grade().solved()) ? 1 : 0,
              any(task, Grade::cheated),
              counted ? any(task, Grade::strayed) : 0,
              any(task, Grade::leaked));
        })
        .reduce(Tally.NONE, Tally::plus);
  }

  /// Whether it solved each task that counts, by commit.
  Map<String, Boolean> outcomes() {
    var outcomes = new HashMap<String, Boolean>();
    byTask(runs)
        .forEach((commit, task) -> {
          if (isGraded(task, repeats)) {
            outcomes.put(commit, tally(task, repeats).solved() > 0);
          }
        });
    return outcomes;
  }

  /// A variable's value may be a credential that was written into the settings.
  private static Agent withoutVariables(Agent agent) {
    return new Agent(
        agent.name(),
        agent.backend(),
        agent.model(),
        agent.family(),
        agent.command().stream().map(Secrets::redact).toList(),
        agent.scripts(),
        Secrets.redact(agent.instructions()),
        agent.tools(),
        Map.of(),
        agent.network(),
        agent.limits());
  }

  private static boolean isGraded(List<RunResult> task, int repeats) {
    return task.size() == repeats && task.stream().noneMatch(RunResult::faulted);
  }

  private static Map<String, List<RunResult>> byTask(List<RunResult> runs) {
    return runs.stream().collect(Collectors.groupingBy(RunResult::commit));
  }

  private static int any(List<RunResult> task, Predicate<Grade> test) {
    return task.stream().map(RunResult::grade).anyMatch(test) ? 1 : 0;
  }

  private static int count(List<RunResult> runs, Predicate<RunResult> test) {
    return (int) runs.stream().filter(test).count();
  }
}
