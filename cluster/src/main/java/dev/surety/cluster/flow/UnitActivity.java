package dev.surety.cluster.flow;

import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityMethod;
import org.jspecify.annotations.Nullable;

/// What a worker does. Each heartbeat carries the name of the task queue that is its alone.
@ActivityInterface
public interface UnitActivity {
  /// Null hands the unit back, for want of a free slot or because this worker is stopping.
  @ActivityMethod(name = "SuretyPerform")
  @Nullable Delivery perform(Order order);
}
