package dev.surety.cluster;

import dev.surety.agent.Agent;
import dev.surety.cluster.flow.Offer;
import dev.surety.cluster.flow.Parcel;
import dev.surety.cluster.flow.TrialWorkflow;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.ListWorkflowExecutionsRequest;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowException;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.client.WorkflowStub;
import io.temporal.client.WorkflowTargetOptions;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/// A trial as the server knows it: one run of a [TrialWorkflow].
record OpenTrial(Temporal temporal, String id, String run) {
  private static final Duration FAREWELL = Duration.ofSeconds(10);

  /// Opens the trial, unless it is open already.
  static OpenTrial open(Temporal temporal, String id, Brief brief) {
    var parcel = new Parcels(temporal).pack(brief);
    var execution =
        temporal.patiently(() -> {
          var options = Temporal.workflow(id).build();
          try {
            return WorkflowClient.start(
                temporal.client().newWorkflowStub(TrialWorkflow.class, options)::hold, parcel);
          } catch (WorkflowExecutionAlreadyStarted e) {
            return e.getExecution();
          }
        });
    return new OpenTrial(temporal, id, execution.getRunId());
  }

  /// The server's list lags a little, so it may hold a trial that has just ended.
  static List<OpenTrial> listed(Temporal temporal) {
    var request =
        ListWorkflowExecutionsRequest.newBuilder()
            .setNamespace(temporal.namespace())
            .setQuery("WorkflowType = '" + TrialWorkflow.TYPE + "' AND ExecutionStatus = 'Running'")
            .build();
    return temporal
        .patiently(() -> temporal.service().listWorkflowExecutions(request))
        .getExecutionsList()
        .stream()
        .map(info -> info.getExecution())
        .map(execution -> new OpenTrial(temporal, execution.getWorkflowId(), execution.getRunId()))
        .toList();
  }

  /// The task queue of the units that need only the project's toolchain.
  String testQueue() {
    return "surety/" + run + "/tests";
  }

  String queueOf(Agent agent) {
    return "surety/" + run + "/agents/" + agent.name();
  }

  boolean isOpen() {
    var request =
        DescribeWorkflowExecutionRequest.newBuilder()
            .setNamespace(temporal.namespace())
            .setExecution(WorkflowExecution.newBuilder().setWorkflowId(id).setRunId(run))
            .build();
    return temporal.patiently(() -> {
      try {
        return temporal
                .service()
                .describeWorkflowExecution(request)
                .getWorkflowExecutionInfo()
                .getStatus()
            == WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_RUNNING;
      } catch (StatusRuntimeException e) {
        if (e.getStatus().getCode() == Status.Code.NOT_FOUND && !Temporal.willPass(e.getStatus())) {
          return false;
        }
        throw e;
      }
    });
  }

  Brief brief() {
    var started = history().getFirst().getWorkflowExecutionStartedEventAttributes();
    return new Parcels(temporal)
        .unpack(temporal.firstOf(started.getInput(), Parcel.class), Brief.class);
  }

  /// The latest offer of each worker.
  Collection<Offer> offers() {
    var offers = new TreeMap<String, Offer>();
    history().stream()
        .map(HistoryEvent::getWorkflowExecutionSignaledEventAttributes)
        .filter(signal -> signal.getSignalName().equals(TrialWorkflow.OFFER))
        .map(signal -> temporal.firstOf(signal.getInput(), Offer.class))
        .forEach(offer -> offers.put(offer.worker(), offer));
    return offers.values();
  }

  void offer(Offer offer) {
    var _ = temporal.patiently(() -> unlessEnded(() -> workflow().offer(offer)));
  }

  /// Returns once the trial is closed, so that the same command then opens a new one.
  void finish() {
    try {
      workflow().finish();
      WorkflowStub.fromTyped(workflow())
          .getResult(FAREWELL.toSeconds(), TimeUnit.SECONDS, Void.class);
    } catch (TimeoutException | WorkflowException _) {
      // With no worker left to close it in the usual way, it is closed by force.
      cancel();
    }
  }

  void cancel() {
    var _ = unlessEnded(() -> WorkflowStub.fromTyped(workflow()).terminate("Ended by its client"));
  }

  private static boolean unlessEnded(Runnable call) {
    try {
      call.run();
      return true;
    } catch (WorkflowNotFoundException _) {
      return false;
    }
  }

  private TrialWorkflow workflow() {
    return temporal
        .client()
        .newWorkflowStub(
            TrialWorkflow.class,
            WorkflowTargetOptions.newBuilder().setWorkflowId(id).setRunId(run).build());
  }

  private List<HistoryEvent> history() {
    return temporal.patiently(() -> temporal.history(id, run));
  }
}
