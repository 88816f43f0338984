package dev.surety.canary;

import dev.surety.agent.Agent;
import dev.surety.agent.AgentRunner;
import dev.surety.agent.Job;
import dev.surety.agent.Outcome;
import dev.surety.agent.Role;
import dev.surety.agent.Run;
import dev.surety.base.Scratch;
import dev.surety.git.Entry;
import dev.surety.git.Repository;
import java.time.Duration;
import java.util.List;

/// Gives an agent a task that any working back end can do, and sees whether it was done.

public final class Canary {
  private static final String FILE = "canary.txt";
  private static final String CONTENT = "CANARY_OK";
  private static final String TASK =
      "Create the file " + FILE + " in the current directory, containing exactly " + CONTENT + "\n";
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final AgentRunner runner;
  private final Repository repository;
  private final CanaryHistory history;

  /// `repository` is only read, and the agent sees none of it.
  public Canary(AgentRunner runner, Repository repository, CanaryHistory history) {
    this.runner = runner;
    this.repository = repository;
    this.history = history;
  }

  /// Throws a [UserError] for an agent that cannot be started here.
  public CanaryResult test(Agent agent) {
    runner.check(agent, repository.root());
    try (var objects = Scratch.create();
        var view = repository.writingObjectsTo(objects.path())) {
      var result =
          runner.run(
              Job.writing(agent.withTimeoutAtMost(PATIENCE), Role.CANARY, view.emptyTree(), TASK));
      var run = result.run();
      // Only the tree shows that it acted: every CLI ends normally on a claim that is false.
      boolean acted =
          result
              .tree()
              .entry(FILE)
              .filter(Entry::isFile)
              .flatMap(view::text)
              .filter(List.of(CONTENT, CONTENT + "\n")::contains)
              .isPresent();
      var status = CanaryResult.Status.of(run, acted);
      var found =
          new CanaryResult(
              agent.name(),
              run.telemetry().version(),
              acted,
              run.parsed(),
              run.outcome(),
              status,
              detail(run, acted),
              status == CanaryResult.Status.BROKEN
                  ? history.lastPass(agent.name()).map(CanaryResult::version).orElse(null)
                  : null,
              run.openNetwork(),
              run.id(),
              run.started());
      history.add(found);
      return found;
    }
  }

  private static String detail(Run run, boolean acted) {
    if (run.outcome() != Outcome.FINISHED) {
      return run.detail();
    }
    if (!acted) {
      var claim = run.claim().replaceAll("\\s+", " ");
      return FILE
          + " does not hold "
          + CONTENT
          + ", and the agent said: "
          + claim.substring(0, Math.min(200, claim.length()));
    }
    return run.parsed()
        ? ""
        : "It did the task, but its output lacks the claim or the token counts";
  }
}
