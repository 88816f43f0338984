package dev.surety.cluster.flow;

import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.TimeoutFailure;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;
import java.util.Optional;

/// Sees one unit through to its result, whatever becomes of workers and of the server.
@WorkflowInterface
public interface UnitWorkflow {
  @WorkflowMethod(name = "SuretyUnit")
  Parcel deliver(Order order);

  /// A silent worker may be alive, and may have finished a run that was paid for: a server that
  /// restarts finds every worker silent. So it is asked again by name before the unit goes to
  /// another.
  final class Definition implements UnitWorkflow {
    private static final int MOST_FAILURES = 10;

    /// Agents and tests have deadlines of their own, but Temporal insists on one.
    private static final Duration LONGEST_UNIT = Duration.ofDays(7);

    @Override
    public Parcel deliver(Order order) {
      var silentWorker = Optional.<String>empty();
      int failures = 0;
      while (true) {
        try {
          var result = activity(order, silentWorker).perform(order);
          if (result != null) {
            return result;
          }
          silentWorker = Optional.empty();
        } catch (ActivityFailure e) {
          silentWorker = lastHeardFrom(e);
          if (e.getCause() instanceof CanceledFailure
              || (silentWorker.isEmpty() && ++failures == MOST_FAILURES)) {
            throw e;
          }
          if (e.getCause() instanceof ApplicationFailure) {
            Workflow.sleep(Duration.ofSeconds(failures));
          }
        }
        if (silentWorker.isEmpty() && Workflow.getInfo().isContinueAsNewSuggested()) {
          Workflow.continueAsNew(order);
        }
      }
    }

    private static UnitActivity activity(Order order, Optional<String> silentWorker) {
      var heartbeat = Duration.ofMillis(order.heartbeatMillis());
      var options =
          ActivityOptions.newBuilder()
              .setTaskQueue(silentWorker.orElse(order.queue()))
              .setHeartbeatTimeout(heartbeat)
              .setStartToCloseTimeout(LONGEST_UNIT)
              .setDisableEagerExecution(true)
              .setRetryOptions(RetryOptions.newBuilder().setMaximumAttempts(1).build());
      if (silentWorker.isPresent()) {
        options.setScheduleToStartTimeout(heartbeat);
      }
      return Workflow.newActivityStub(UnitActivity.class, options.build());
    }

    private static Optional<String> lastHeardFrom(ActivityFailure failure) {
      return failure.getCause() instanceof TimeoutFailure timeout
              && timeout.getLastHeartbeatDetails().getSize() > 0
          ? Optional.of(timeout.getLastHeartbeatDetails().get(String.class))
          : Optional.empty();
    }
  }
}
