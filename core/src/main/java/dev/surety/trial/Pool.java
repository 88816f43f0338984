package dev.surety.trial;

import dev.surety.base.Parallel;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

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

  T next() {
    try {
      var result = Parallel.result(finished.take());
      running--;
      return result;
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
