package dev.surety.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/// Waits for what another process does, for longer than any load explains.
public final class Patience {
  private Patience() {}

  public static void until(String what, BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + Duration.ofMinutes(4).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - deadline)
          .as("time past the deadline by which %s", what)
          .isNegative();
      Thread.sleep(50);
    }
  }
}
