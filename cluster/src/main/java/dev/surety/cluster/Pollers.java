package dev.surety.cluster;

import dev.surety.cluster.flow.PieceWorkflow;
import dev.surety.cluster.flow.TrialWorkflow;
import dev.surety.cluster.flow.UnitWorkflow;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/// A worker's polls of its task queues. Temporal counts slots by the queue, and a worker's slots
/// serve them all, so the polls for new units pause while it is full.
final class Pollers implements AutoCloseable {
  /// How long a workflow waits for the worker that last ran it, which may be dead.
  private static final Duration STICKINESS = Duration.ofSeconds(1);

  private final Temporal temporal;
  private final Depot depot;
  private final int slots;
  private final Jobs jobs;
  private final Map<String, WorkerFactory> forUnits = new ConcurrentHashMap<>();
  private final List<WorkerFactory> standing = new ArrayList<>();

  Pollers(Temporal temporal, Depot depot, int slots, Clock clock, Consumer<String> log) {
    this.temporal = temporal;
    this.depot = depot;
    this.slots = slots;
    jobs = new Jobs(temporal, depot.queue(), slots, clock, log, this::throttle);
  }

  Jobs jobs() {
    return jobs;
  }

  /// Starts every poll anew. After an outage, the old ones would sleep for up to a minute more.
  void restart() {
    var queues = Set.copyOf(forUnits.keySet());
    close();
    standing.add(
        start(factory ->
            factory
                .newWorker(Temporal.WORKFLOWS, options().build())
                .registerWorkflowImplementationTypes(
                    TrialWorkflow.Definition.class,
                    UnitWorkflow.Definition.class,
                    PieceWorkflow.Definition.class)));
    standing.add(poll(depot.queue(), 4 * slots));
    serve(queues);
  }

  /// Polls these queues for units, and no other.
  void serve(Set<String> queues) {
    for (var queue : Set.copyOf(forUnits.keySet())) {
      if (!queues.contains(queue)) {
        Objects.requireNonNull(forUnits.remove(queue)).shutdown();
      }
    }
    queues.stream()
        .filter(queue -> !forUnits.containsKey(queue))
        .forEach(queue -> forUnits.put(queue, poll(queue, slots)));
    throttle();
  }

  private WorkerFactory poll(String queue, int atOnce) {
    var options = options().setMaxConcurrentActivityExecutionSize(atOnce).build();
    return start(
        factory -> factory.newWorker(queue, options).registerActivitiesImplementations(jobs));
  }

  private WorkerFactory start(Consumer<WorkerFactory> register) {
    var factory = WorkerFactory.newInstance(temporal.client());
    register.accept(factory);
    return temporal.patiently(() -> {
      factory.start();
      return factory;
    });
  }

  private WorkerOptions.Builder options() {
    return WorkerOptions.newBuilder()
        .setIdentity(depot.name())
        .setMaxConcurrentActivityTaskPollers(1)
        .setStickyQueueScheduleToStartTimeout(STICKINESS)
        // Workflow code only ever stalls here because tests have taken the processor.
        .setDefaultDeadlockDetectionTimeout(Duration.ofMinutes(1).toMillis());
  }

  private synchronized void throttle() {
    forUnits
        .values()
        .forEach(jobs.isFull() ? WorkerFactory::suspendPolling : WorkerFactory::resumePolling);
  }

  /// Activities that have started go on.
  @Override
  public void close() {
    serve(Set.of());
    standing.forEach(WorkerFactory::shutdown);
    standing.clear();
  }
}
