package dev.surety.cluster;

import dev.surety.agent.Run;
import dev.surety.agent.Runs;
import dev.surety.base.Plural;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import dev.surety.cluster.flow.Order;
import dev.surety.cluster.flow.Parcel;
import dev.surety.cluster.flow.Receipt;
import dev.surety.cluster.flow.UnitWorkflow;
import dev.surety.git.Commit;
import dev.surety.store.Store;
import dev.surety.trial.unit.Attempt;
import dev.surety.trial.unit.CalibrateTask;
import dev.surety.trial.unit.GradeRun;
import dev.surety.trial.unit.RunAgent;
import dev.surety.trial.unit.Spending;
import dev.surety.trial.unit.Unit;
import dev.surety.trial.unit.UnitExecutor;
import dev.surety.trial.unit.ValidateTask;
import io.temporal.api.enums.v1.WorkflowIdReusePolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowException;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.client.WorkflowFailedException;
import io.temporal.failure.ApplicationFailure;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/// Has workers do units. Each is a workflow named after the unit, so asking again for a unit, from
/// this client or another, joins the work that was started the first time.
final class ClusterExecutor implements UnitExecutor {
  private static final int SECONDS_PER_WAIT = 10;

  private final OpenTrial trial;
  private final Temporal temporal;
  private final Parcels parcels;
  private final Roster roster;
  private final Duration heartbeat;
  private final Store store;
  private final SentRuns sent;
  private final Optional<Integer> jobs;
  private final Consumer<String> log;
  private final Set<String> awaited = ConcurrentHashMap.newKeySet();

  ClusterExecutor(
      OpenTrial trial,
      Roster roster,
      Duration heartbeat,
      Store store,
      Optional<Integer> jobs,
      Consumer<String> log) {
    this.trial = trial;
    this.roster = roster;
    this.heartbeat = heartbeat;
    this.store = store;
    this.jobs = jobs;
    this.log = log;
    sent = new SentRuns(store, trial.run());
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
        : parcels.unpack(deliver(unit, trial.testQueue()).delivery().result(), unit.resultType());
  }

  @Override
  public Optional<Spending> spending() {
    return Optional.of(sent.spending());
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
    sent.sent(unit);
    var receipt = deliver(unit, trial.queueOf(unit.agent()));
    var attempt = parcels.unpack(receipt.delivery().result(), Attempt.class);
    var run = attempt.run();
    if (run != null) {
      keep(run, Objects.requireNonNull(receipt.delivery().transcript()));
    }
    sent.returned(unit, attempt, receipt.lost());
    if (receipt.lost() > 0) {
      log.accept(
          "%s lost %s of %s on a worker. A budget counts each as much as the dearest run."
              .formatted(
                  unit.agent().name(),
                  Plural.of(receipt.lost(), "unfinished run"),
                  Commit.abbreviate(unit.task().commit())));
    }
    return attempt;
  }

  private void keep(Run run, Parcel transcript) {
    if (!run.id().matches("\\w+")) {
      throw new UserError(
          "A worker sent a run with the id " + run.id(), "Check who can reach the server.");
    }
    var runs = new Runs(store);
    var file = runs.transcript(run.id());
    try {
      // A temporary file is private to its owner, as a transcript must be.
      var partial =
          Files.createTempFile(
              Files.createDirectories(Objects.requireNonNull(file.getParent())), run.id(), "");
      try {
        parcels.unpackTo(transcript, new BufferedOutputStream(Files.newOutputStream(partial)));
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    runs.save(run);
  }

  private Receipt deliver(Unit<?> unit, String queue) {
    var id = "surety-unit-" + Sha256.of(trial.run() + name(unit)).substring(0, 32);
    var order =
        new Order(
            trial.run(), queue, heartbeat.toMillis(), unit instanceof RunAgent, parcels.pack(unit));
    awaited.add(id);
    var _ = temporal.patiently(() -> start(id, unit, order));
    while (true) {
      // Asked first, since a client that lags behind can still collect from a finished trial.
      var receipt = temporal.patiently(() -> await(id, unit));
      if (receipt.isPresent()) {
        awaited.remove(id);
        return receipt.get();
      }
      roster.requireOpen();
    }
  }

  /// A unit's key also holds what differs between clients, such as the build of their programs.
  private static String name(Unit<?> unit) {
    return switch (unit) {
      case ValidateTask validation -> "validate " + validation.commit();
      case CalibrateTask calibration -> "calibrate " + calibration.task().commit();
      case RunAgent run ->
          "run " + List.of(run.agent().name(), run.task().commit(), run.form(), run.repeat());
      case GradeRun grading -> "grade " + Objects.requireNonNull(grading.attempt().run()).id();
    };
  }

  private boolean start(String id, Unit<?> unit, Order order) {
    var options =
        Temporal.workflow(id)
            .setMemo(Map.of("unit", unit.key(), "trial", trial.id()))
            .setWorkflowIdReusePolicy(
                WorkflowIdReusePolicy.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY);
    try {
      WorkflowClient.start(
          temporal.client().newWorkflowStub(UnitWorkflow.class, options.build())::deliver,
          order,
          List.of());
      return true;
    } catch (WorkflowExecutionAlreadyStarted _) {
      return false;
    }
  }

  private Optional<Receipt> await(String id, Unit<?> unit) {
    try {
      var workflow = temporal.client().newUntypedWorkflowStub(id);
      return Optional.of(workflow.getResult(SECONDS_PER_WAIT, TimeUnit.SECONDS, Receipt.class));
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
