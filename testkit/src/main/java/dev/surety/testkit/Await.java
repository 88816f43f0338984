package dev.surety.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/// Waits for what another process does.
public final class Await {
  private static final Duration DEADLINE = Duration.ofMinutes(5);

  private Await() {}

  /// `otherwise` describes the failure, should the condition never hold.
  public static void until(BooleanSupplier condition, Supplier<String> otherwise) {
    var deadline = Instant.now().plus(DEADLINE);
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now()).as(otherwise).isBefore(deadline);
      LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
    }
  }
}
