package dev.surety.cluster;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.common.v1.Payloads;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.GetWorkflowExecutionHistoryRequest;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.envconfig.ClientConfigProfile;
import io.temporal.envconfig.LoadClientConfigProfileOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// A connection to a Temporal server, which sits out the server's outages.
final class Temporal implements AutoCloseable {
  /// The task queue of the workflows, which every worker serves.
  static final String WORKFLOWS = "surety";

  private static final Duration PAUSE = Duration.ofSeconds(1);

  /// The first call has seconds, and on a busy machine loading its classes can use them up.
  private static final int MOST_GREETINGS = 6;

  /// When the server ends a workflow that everyone has walked away from.
  private static final Duration ABANDONED = Duration.ofDays(30);

  private static final Set<Status.Code> PASSING =
      Set.of(
          Status.Code.UNAVAILABLE,
          Status.Code.DEADLINE_EXCEEDED,
          Status.Code.RESOURCE_EXHAUSTED,
          Status.Code.ABORTED,
          Status.Code.CANCELLED,
          Status.Code.INTERNAL,
          Status.Code.UNKNOWN);

  private final String address;
  private final WorkflowClient client;
  private final Consumer<String> log;
  private final AtomicBoolean away = new AtomicBoolean();
  private final AtomicInteger outages = new AtomicInteger();

  private Temporal(String address, WorkflowClient client, Consumer<String> log) {
    this.address = address;
    this.client = client;
    this.log = log;
  }

  /// The namespace, TLS and API key come from Temporal's own variables and `temporal.toml`.
  static Temporal connect(Host host, String address, Consumer<String> log) {
    var temporal = new Temporal(address, client(host, address), log);
    var request = DescribeNamespaceRequest.newBuilder().setNamespace(temporal.namespace()).build();
    for (int greetings = 1; ; greetings++) {
      try {
        var _ = temporal.service().describeNamespace(request);
        return temporal;
      } catch (StatusRuntimeException e) {
        if (e.getStatus().getCode() != Status.Code.DEADLINE_EXCEEDED
            || greetings == MOST_GREETINGS) {
          temporal.close();
          throw temporal.refusal(e);
        }
      }
    }
  }

  private static WorkflowClient client(Host host, String address) {
    try {
      var profile =
          ClientConfigProfile.load(
                  LoadClientConfigProfileOptions.newBuilder()
                      .setEnvOverrides(host.environment())
                      .build())
              .toBuilder()
              .setAddress(address)
              .build();
      var options =
          WorkflowServiceStubsOptions.newBuilder(profile.toWorkflowServiceStubsOptions())
              .setConnectionBackoffResetFrequency(PAUSE)
              .build();
      return WorkflowClient.newInstance(
          WorkflowServiceStubs.newServiceStubs(options), profile.toWorkflowClientOptions());
    } catch (IOException | RuntimeException e) {
      throw new UserError(
          "Temporal's settings could not be used: " + rootMessage(e),
          "Check the TEMPORAL_ variables, and the files that they or temporal.toml name. A private key must be in PKCS #8, which `openssl pkcs8 -topk8 -nocrypt` makes.",
          e);
    }
  }

  WorkflowClient client() {
    return client;
  }

  /// Calls made through this fail at once, where the client's own would first retry for a minute.
  WorkflowServiceGrpc.WorkflowServiceBlockingStub service() {
    return client.getWorkflowServiceStubs().blockingStub();
  }

  String namespace() {
    return client.getOptions().getNamespace();
  }

  /// How many times the server has gone and come back.
  int outages() {
    return outages.get();
  }

  /// The events of a workflow's run, or of its latest if `run` is empty.
  List<HistoryEvent> history(String id, String run) {
    var request =
        GetWorkflowExecutionHistoryRequest.newBuilder()
            .setNamespace(namespace())
            .setExecution(WorkflowExecution.newBuilder().setWorkflowId(id).setRunId(run));
    var events = new ArrayList<HistoryEvent>();
    do {
      var page = service().getWorkflowExecutionHistory(request.build());
      events.addAll(page.getHistory().getEventsList());
      request.setNextPageToken(page.getNextPageToken());
    } while (!request.getNextPageToken().isEmpty());
    return events;
  }

  <T> T firstOf(Payloads payloads, Class<T> type) {
    return client.getOptions().getDataConverter().fromPayload(payloads.getPayloads(0), type, type);
  }

  static WorkflowOptions.Builder workflow(String id) {
    return WorkflowOptions.newBuilder()
        .setWorkflowId(id)
        .setTaskQueue(WORKFLOWS)
        .setWorkflowExecutionTimeout(ABANDONED);
  }

  /// Makes a call that may be repeated, until the server answers or the thread is interrupted.
  <T> T patiently(Supplier<T> call) {
    for (int failures = 0; ; failures++) {
      try {
        var answer = call.get();
        if (away.compareAndSet(true, false)) {
          outages.incrementAndGet();
          log.accept("Temporal is back.");
        }
        return answer;
      } catch (RuntimeException e) {
        if (Thread.currentThread().isInterrupted()) {
          throw new CancellationException("Interrupted");
        }
        var status = status(e).orElseThrow(() -> e);
        if (!willPass(status.getStatus())) {
          throw refusal(status);
        }
        if (failures > 0 && away.compareAndSet(false, true)) {
          log.accept(
              "Temporal at "
                  + address
                  + " does not answer ("
                  + rootMessage(status)
                  + "). Waiting for it.");
        }
        pause();
      }
    }
  }

  /// A server that is starting may not know its namespaces yet.
  static boolean willPass(Status status) {
    return PASSING.contains(status.getCode())
        || (status.getCode() == Status.Code.NOT_FOUND
            && String.valueOf(status.getDescription()).startsWith("Namespace"));
  }

  static void pause() {
    try {
      Thread.sleep(PAUSE);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted");
    }
  }

  private static Optional<StatusRuntimeException> status(Throwable failure) {
    return causes(failure)
        .filter(StatusRuntimeException.class::isInstance)
        .map(StatusRuntimeException.class::cast)
        .findFirst();
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }

  private static String rootMessage(Throwable failure) {
    return String.valueOf(causes(failure).toList().getLast().getMessage()).split("\n", 2)[0];
  }

  private UserError refusal(StatusRuntimeException e) {
    var hint =
        switch (e.getStatus().getCode()) {
          case UNAUTHENTICATED, PERMISSION_DENIED ->
              "Check TEMPORAL_API_KEY and TEMPORAL_NAMESPACE.";
          case NOT_FOUND -> "Check TEMPORAL_NAMESPACE, and that the server has kept its data.";
          default ->
              "Check the address and the TEMPORAL_TLS variables, or start a server: `temporal server start-dev`.";
        };
    return new UserError("Temporal at " + address + " cannot be used: " + rootMessage(e), hint, e);
  }

  @Override
  public void close() {
    client.getWorkflowServiceStubs().shutdownNow();
  }
}
