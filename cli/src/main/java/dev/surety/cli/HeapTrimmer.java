package dev.surety.cli;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.time.Duration;

/// Keeps a long run's memory near what it really uses. The serial collector, which starts fastest,
/// grows the heap to its maximum before it collects old garbage, and a low maximum would refuse
/// large inputs.

final class HeapTrimmer {
  private static final long FLOOR = 64 << 20;

  /// Collections that the heap's size does not call for take one part in this many of the time.
  private static final int TIME_SHARE = 25;

  private HeapTrimmer() {}

  static void start() {
    Thread.ofPlatform().daemon().start(HeapTrimmer::trim);
  }

  /// Wakes only after a young collection, so an idle process stays idle.
  private static void trim() {
    var runtime = Runtime.getRuntime();
    var collections = new ReferenceQueue<Object>();
    long threshold = FLOOR;
    long dueNanos = System.nanoTime() + Duration.ofSeconds(1).toNanos();
    try {
      while (true) {
        var bait = new WeakReference<>(new Object(), collections);
        try {
          collections.remove();
        } finally {
          Reference.reachabilityFence(bait);
        }
        long start = System.nanoTime();
        // Syntax trees hold native memory, which no heap figure shows, until they are collected.
        if (runtime.totalMemory() - runtime.freeMemory() > threshold || start - dueNanos > 0) {
          System.gc();
          dueNanos = start + (System.nanoTime() - start) * TIME_SHARE;
          threshold = Math.max(FLOOR, (runtime.totalMemory() - runtime.freeMemory()) * 3 / 2);
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
