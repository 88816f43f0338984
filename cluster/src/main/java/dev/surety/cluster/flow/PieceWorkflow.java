package dev.surety.cluster.flow;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

/// Does nothing. Its history keeps one piece of a [Parcel], so that no other history grows with it.
@WorkflowInterface
public interface PieceWorkflow {
  @WorkflowMethod(name = "SuretyPiece")
  void keep(byte[] piece);

  final class Definition implements PieceWorkflow {
    @Override
    public void keep(byte[] piece) {}
  }
}
