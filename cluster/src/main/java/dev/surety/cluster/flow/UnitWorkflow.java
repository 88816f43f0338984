package dev.surety.cluster.flow;

import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.TimeoutFailure;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Sees one unit through to its result, whatever becomes of workers and of the server.
@WorkflowInterface
public interface UnitWorkflow {
  /// `begun` holds what [#begin] has heard in the workflow's earlier runs.
  @WorkflowMethod(name = "SuretyUnit")
  Receipt deliver(Order order, List<String> begun);

  /// A worker says this before it spends anything. Saying it again with the same id changes
  /// nothing.
  @SignalMethod
  void begin(String id);

  /// A silent worker may be alive, and may have finished a run that was paid for: a server that
  /// restarts finds every worker silent. So it is asked again by name before the unit goes to
  /// another.
  final class Definition implements UnitWorkflow {
    private static final int MOST_FAILURES = 10;

    /// A failure that a worker reports will most likely come again, and be paid for again.
    private static final int MOST_PAID_FAILURES = 3;

    /// Agents and tests have deadlines of their own, but Temporal insists on one.
    private static final Duration LONGEST_UNIT = Duration.ofDays(7);

    private final Set<String> begun = new LinkedHashSet<>();

    @Override
    public void begin(String id) {
      begun.add(id);
    }

    @Override
    public Receipt deliver(Order order, List<String> earlier) {
      begun.addAll(earlier);
      var silentWorker = Optional.<String>empty();
      int failures = 0;
      while (true) {
        try {
          var result = activity(order, silentWorker).perform(order);
          if (result != null) {
            return new Receipt(result, Math.max(0, begun.size() - 1));
          }
          silentWorker = Optional.empty();
        } catch (ActivityFailure e) {
          silentWorker = lastHeardFrom(e);
          // A unit that kills its worker, which is restarted at once, fails only by beginning
          // again.
          if (e.getCause() instanceof CanceledFailure
              || begun.size() >= MOST_FAILURES
              || (silentWorker.isEmpty() && ++failures == MOST_FAILURES)) {
            throw e;
          }
          if (e.getCause() instanceof ApplicationFailure) {
            if (order.paid() && begun.size() >= MOST_PAID_FAILURES) {
              throw e;
            }
            Workflow.sleep(Duration.ofSeconds(failures));
          }
        }
        if (silentWorker.isEmpty() && Workflow.getInfo().isContinueAsNewSuggested()) {
          Workflow.continueAsNew(order, List.copyOf(begun));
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
