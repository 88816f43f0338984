package dev.surety.trial;

import dev.surety.base.Parallel;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/// Runs jobs on threads of their own, and hands back their results as they finish.
final class Pool<T> implements AutoCloseable {
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
  private final CompletionService<T> finished = new ExecutorCompletionService<>(threads);
  private int running;

  void start(Callable<T> job) {
    running++;
    var _ = finished.submit(job);
  }

  int running() {
    return running;
  }

  /// Waits for a result. Gives none if `slots` changes first, as it does when a worker joins.
  Optional<T> next(IntSupplier slots) {
    try {
      for (int known = slots.getAsInt(); slots.getAsInt() == known; ) {
        var done = finished.poll(1, TimeUnit.SECONDS);
        if (done != null) {
          running--;
          return Optional.of(Parallel.result(done));
        }
      }
      return Optional.empty();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted");
    }
  }

  /// Interrupts the jobs that are left, which ends their programs, and waits for them.
  @Override
  public void close() {
    threads.shutdownNow();
    threads.close();
  }
}
