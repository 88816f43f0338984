package dev.surety.cluster;

import dev.surety.agent.Run;
import dev.surety.agent.Runs;
import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import dev.surety.cluster.flow.Order;
import dev.surety.cluster.flow.Parcel;
import dev.surety.cluster.flow.UnitWorkflow;
import dev.surety.store.Store;
import dev.surety.trial.unit.Attempt;
import dev.surety.trial.unit.RunAgent;
import dev.surety.trial.unit.Unit;
import dev.surety.trial.unit.UnitExecutor;
import io.temporal.api.enums.v1.WorkflowIdReusePolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowException;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.client.WorkflowFailedException;
import io.temporal.failure.ApplicationFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/// Has workers do units. Each is a workflow named after its key, so asking again for a unit, from
/// this client or another, joins the work that was started the first time.
final class ClusterExecutor implements UnitExecutor {
  private static final int SECONDS_PER_WAIT = 10;

  private final OpenTrial trial;
  private final Temporal temporal;
  private final Parcels parcels;
  private final Roster roster;
  private final Duration heartbeat;
  private final Store store;
  private final Optional<Integer> jobs;
  private final Set<String> awaited = ConcurrentHashMap.newKeySet();

  ClusterExecutor(
      OpenTrial trial, Roster roster, Duration heartbeat, Store store, Optional<Integer> jobs) {
    this.trial = trial;
    this.roster = roster;
    this.heartbeat = heartbeat;
    this.store = store;
    this.jobs = jobs;
    temporal = trial.temporal();
    parcels = new Parcels(temporal);
  }

  @Override
  public int slots() {
    return jobs.orElse(roster.width());
  }

  @Override
  public boolean runsAgentsHere() {
    return false;
  }

  @Override
  public <R> R execute(Unit<R> unit) {
    return unit instanceof RunAgent run
        ? unit.resultType().cast(send(run))
        : Json.read(deliver(unit, trial.testQueue()).result(), unit.resultType());
  }

  /// Ends the workflows of the units that nobody will wait for any longer.
  void withdraw() {
    for (var id : awaited) {
      try {
        temporal.client().newUntypedWorkflowStub(id).terminate("Its trial has ended");
      } catch (WorkflowException _) {
        // It has ended by itself, or will when it expires.
      }
    }
  }

  private Attempt send(RunAgent unit) {
    var sent = new SentRuns(store, trial.run());
    sent.sent(unit);
    var delivery = deliver(unit, trial.queueOf(unit.agent()));
    var attempt = Json.read(delivery.result(), Attempt.class);
    var run = attempt.run();
    if (run != null) {
      keep(run, delivery.transcript());
    }
    sent.returned(unit, run == null ? null : run.telemetry().costUsd());
    return attempt;
  }

  private void keep(Run run, String transcript) {
    if (!run.id().matches("\\w+")) {
      throw new UserError(
          "A worker sent a run with the id " + run.id(), "Check who can reach the server.");
    }
    var runs = new Runs(store);
    var file = runs.transcript(run.id());
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      Files.writeString(file, transcript);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    runs.save(run);
  }

  private Delivery deliver(Unit<?> unit, String queue) {
    var id = "surety-unit-" + Sha256.of(trial.run() + unit.key()).substring(0, 32);
    var order = new Order(trial.run(), queue, heartbeat.toMillis(), parcels.pack(unit));
    awaited.add(id);
    var _ = temporal.patiently(() -> start(id, unit, order));
    var result = Optional.<Parcel>empty();
    while (result.isEmpty()) {
      roster.requireOpen();
      result = temporal.patiently(() -> await(id, unit));
    }
    awaited.remove(id);
    return parcels.unpack(result.get(), Delivery.class);
  }

  private boolean start(String id, Unit<?> unit, Order order) {
    var options =
        Temporal.workflow(id)
            .setMemo(Map.of("unit", unit.key(), "trial", trial.id()))
            .setWorkflowIdReusePolicy(
                WorkflowIdReusePolicy.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY);
    try {
      WorkflowClient.start(
          temporal.client().newWorkflowStub(UnitWorkflow.class, options.build())::deliver, order);
      return true;
    } catch (WorkflowExecutionAlreadyStarted _) {
      return false;
    }
  }

  private Optional<Parcel> await(String id, Unit<?> unit) {
    try {
      var workflow = temporal.client().newUntypedWorkflowStub(id);
      return Optional.of(workflow.getResult(SECONDS_PER_WAIT, TimeUnit.SECONDS, Parcel.class));
    } catch (TimeoutException _) {
      return Optional.empty();
    } catch (WorkflowFailedException e) {
      if (!trial.isOpen()) {
        throw Roster.ended();
      }
      var why =
          e.getCause() != null && e.getCause().getCause() instanceof ApplicationFailure failure
              ? failure.getOriginalMessage()
              : "each worker that took it fell silent, or it was ended on the server";
      throw new UserError(
          "The workers could not do " + unit.key() + ": " + why,
          "See their logs, then give the same command again. Finished runs are kept.",
          e);
    }
  }
}
