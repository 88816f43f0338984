package dev.surety.forge;

import java.time.Duration;
import java.util.concurrent.CancellationException;

/// Waiting before a forge is asked again.
public final class Pause {
  private Pause() {}

  public static void of(Duration length) {
    try {
      Thread.sleep(length);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted");
    }
  }
}
