package dev.surety.cluster.flow;

import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

/// Runs for as long as a trial is open. Its history holds the brief and the workers' offers, and
/// nothing of the units, so it is as short for ten thousand of them as for ten.
@WorkflowInterface
public interface TrialWorkflow {
  String TYPE = "SuretyTrial";
  String OFFER = "offer";

  @WorkflowMethod(name = TYPE)
  void hold(Parcel brief);

  @SignalMethod(name = OFFER)
  void offer(Offer offer);

  @SignalMethod
  void finish();

  final class Definition implements TrialWorkflow {
    private boolean finished;

    @Override
    public void hold(Parcel brief) {
      Workflow.await(() -> finished);
    }

    @Override
    public void offer(Offer offer) {}

    @Override
    public void finish() {
      finished = true;
    }
  }
}
