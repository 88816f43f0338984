package dev.surety.cluster;

import dev.surety.agent.Agent;
import dev.surety.agent.Run;
import dev.surety.agent.Runs;
import dev.surety.base.Exiting;
import dev.surety.base.Json;
import dev.surety.base.UserError;
import dev.surety.base.WholeFile;
import dev.surety.git.Repository;
import dev.surety.sandbox.Sandbox;
import dev.surety.store.Store;
import dev.surety.trial.unit.Attempt;
import dev.surety.trial.unit.CalibrateTask;
import dev.surety.trial.unit.GradeRun;
import dev.surety.trial.unit.RunAgent;
import dev.surety.trial.unit.Scripts;
import dev.surety.trial.unit.Unit;
import dev.surety.trial.unit.ValidateTask;
import dev.surety.trial.unit.Workshop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// What one worker has set up for one trial.
final class Site implements AutoCloseable {
  /// The files that a unit leaves. Only an agent's run has a transcript.
  record Done(Path result, Optional<Path> transcript) {}

  private final OpenTrial trial;
  private final Brief brief;
  private final Repository repository;
  private final Store store;
  private final Workshop workshop;
  private final Path results;

  /// `copies` are folders on this machine to hide from agents.
  Site(OpenTrial trial, Depot depot, Sandbox sandbox, List<String> copies) {
    this.trial = trial;
    brief = trial.brief();
    if (!brief.version().equals(Brief.VERSION)) {
      throw new UserError(
          "It has Surety " + Brief.VERSION + ", and the trial has " + brief.version(),
          "Install the same version on every machine.");
    }
    if (!sandbox.isolates() && !brief.unsandboxed()) {
      throw new UserError(
          "It has no sandbox", "Pass --unsandboxed to the trial too, or to neither.");
    }
    results = depot.folderOf(trial).resolve("results");
    repository =
        depot.checkOut(
            trial, brief, Stream.concat(copies.stream(), brief.copies().stream()).toList());
    store = Store.open(repository.stateDirectory());
    workshop =
        new Workshop(
            repository,
            store,
            brief.config(),
            repository.commit(brief.head()),
            new Workshop.Options(sandbox, brief.cached(), Map.of()));
  }

  /// The task queues whose units this machine can do. `refuse` hears why any other is left out.
  List<String> queues(Consumer<UserError> refuse) {
    var missing = Toolchain.missing(repository.tree(workshop.head()), workshop.config());
    if (!missing.isEmpty()) {
      refuse.accept(
          new UserError(
              "The tests need " + String.join(", ", missing) + ", which it lacks",
              "Install that on the worker."));
      return List.of();
    }
    var queues = new ArrayList<>(List.of(trial.testQueue()));
    for (var agent : brief.agents()) {
      try {
        workshop.driver(agent).check(agent, false);
        requireScripts(agent);
        queues.add(trial.queueOf(agent));
      } catch (UserError e) {
        refuse.accept(e);
      }
    }
    return List.copyOf(queues);
  }

  private void requireScripts(Agent agent) {
    var here = Scripts.portable(agent, repository);
    brief
        .scripts()
        .getOrDefault(agent.name(), Map.of())
        .forEach((script, hash) -> {
          if (!hash.equals(here.get(script))) {
            throw new UserError(
                "The agent " + agent.name() + " needs " + script + ", which is missing or differs",
                "Commit and push it, or copy it to the worker.");
          }
        });
  }

  boolean hasDone(String id) {
    return Files.exists(results.resolve(id));
  }

  /// Does the unit, unless it has. The result goes to disk before it is sent, to outlast both this
  /// process and the server's absence.
  <R> Done perform(String id, Unit<R> unit) throws IOException {
    var file = results.resolve(id);
    if (!hasDone(id)) {
      switch (unit) {
        case CalibrateTask calibration -> workshop.setUpFor(calibration.task());
        case GradeRun grading -> workshop.setUpFor(grading.task());
        case ValidateTask _, RunAgent _ -> {}
      }
      var result = unit.perform(workshop);
      // The unit's programs were ended from outside, and that must not pass for their own failure.
      if (Exiting.now() || Thread.currentThread().isInterrupted()) {
        throw new CancellationException("Interrupted");
      }
      WholeFile.write(file, Json.mapper().writeValueAsBytes(result));
    }
    var run = unit instanceof RunAgent ? Json.mapper().readValue(file, Attempt.class).run() : null;
    return new Done(file, Optional.ofNullable(run).map(Run::id).map(new Runs(store)::transcript));
  }

  @Override
  public void close() {
    workshop.close();
    store.close();
    repository.close();
  }
}
