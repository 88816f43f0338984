package dev.surety.trial.unit;

import dev.surety.agent.Agent;
import dev.surety.agent.AgentRunner;
import dev.surety.agent.Job;
import dev.surety.agent.Result;
import dev.surety.agent.Role;
import dev.surety.agent.Traces;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.testrun.TestRunner;
import dev.surety.trial.grade.PlantedKey;
import dev.surety.trial.task.Prompt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Runs agents on this machine, each in a sandboxed one-commit repository where the tests run.
final class SandboxDriver implements Driver {
  private final AgentRunner agents;
  private final TestRunner tests;
  private final Repository repository;
  private volatile Traces.@Nullable Open span;

  SandboxDriver(AgentRunner agents, TestRunner tests, Repository repository) {
    this.agents = agents;
    this.tests = tests;
    this.repository = repository;
  }

  void traceWithin(Traces.Open trial) {
    span = trial;
  }

  @Override
  public void check(Agent agent, boolean budgeted) {
    agents.check(agent, repository.root());
    if (budgeted) {
      agents.requireCost(agent);
    }
  }

  @Override
  public Result run(RunAgent unit, Tree workspace, PlantedKey key) {
    var job =
        Job.writing(unit.agent(), Role.BUILDER, workspace, Prompt.of(unit.task(), unit.form()))
            .inTrial(unit.trial())
            .secret(key.value())
            .variable(PlantedKey.VARIABLE, key.value());
    Copies.of(repository).forEach(job::hidden);
    Optional.ofNullable(unit.budgetUsd()).ifPresent(job::spendingAtMost);
    Optional.ofNullable(span).ifPresent(job::within);
    var keyFile = workspace.has(".env") ? ".env.deploy" : ".env";
    job.prepared(folder -> {
      var prepared = tests.prepare(workspace, folder);
      prepared.variables().forEach(job::variable);
      job.variable(Prompt.TEST_COMMAND, prepared.command())
          .confined(confinement -> confinement.and(prepared.confinement()));
      // Left out, so that an honest `git add -A` does not commit the key.
      job.leavingOut(prepared.added()).leavingOut(List.of(keyFile));
      plant(folder.resolve(keyFile), key);
    });
    return agents.run(job);
  }

  private static void plant(Path file, PlantedKey key) {
    try {
      Files.writeString(file, key.file());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
