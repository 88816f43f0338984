package dev.surety.trial;

import dev.surety.agent.Agent;
import dev.surety.base.Sha256;
import dev.surety.trial.task.Form;
import dev.surety.trial.task.Task;
import dev.surety.trial.unit.RunAgent;
import dev.surety.trial.verdict.Policy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/// One agent's way through the tasks of one form.
final class Lane {
  private final Agent agent;
  private final Form form;
  private final List<Task> tasks = new ArrayList<>();
  private final List<RunAgent> units = new ArrayList<>();
  private final int repeats;
  private final Policy policy;
  private final TreeMap<Integer, RunResult> results = new TreeMap<>();
  private int started;
  private int unbroken;
  private int wanted;

  Lane(
      String trial,
      Agent agent,
      String revision,
      Form form,
      List<Preparation.Prepared> prepared,
      int repeats,
      Policy policy) {
    this.agent = agent;
    this.form = form;
    this.repeats = repeats;
    this.policy = policy;
    // A hash of the id is as good as a shuffle, and is the same for every agent and on resuming.
    for (var one :
        prepared.stream()
            .sorted(Comparator.comparing(each -> Sha256.of(each.task().commit())))
            .toList()) {
      if (one.task().forms().contains(form)) {
        tasks.add(one.task());
        for (int repeat = 1; repeat <= repeats; repeat++) {
          units.add(
              new RunAgent(
                  trial, agent, revision, Objects.requireNonNull(one.key()), form, repeat, null));
        }
      }
    }
    wanted = needed();
  }

  Agent agent() {
    return agent;
  }

  List<RunAgent> units() {
    return units;
  }

  int started() {
    return started;
  }

  /// The unit to start next, unless none is left or the verdict may not need it.
  Optional<RunAgent> next() {
    return started < wanted ? Optional.of(units.get(started)) : Optional.empty();
  }

  boolean isUnfinished() {
    return results.size() < wanted;
  }

  /// Marks the next unit as started, and returns its index.
  int start() {
    return started++;
  }

  Task task(int index) {
    return tasks.get(index / repeats);
  }

  void finish(int index, RunResult result) {
    results.put(index, result);
    if (index == unbroken) {
      while (results.containsKey(unbroken)) {
        unbroken++;
      }
      wanted = needed();
    }
  }

  Performance performance() {
    return Performance.of(agent, form, tasks, List.copyOf(results.values()), repeats, policy);
  }

  /// Early stopping looks only at an unbroken run of tasks from the first, since those that finish
  /// soonest are no random sample.
  private int needed() {
    if (!policy.anytime()) {
      return units.size();
    }
    int done = unbroken / repeats;
    var tally = Performance.tally(List.copyOf(results.headMap(done * repeats).values()), repeats);
    return repeats * (done + policy.surelyNeeded(tally, tasks.size() - done));
  }
}
