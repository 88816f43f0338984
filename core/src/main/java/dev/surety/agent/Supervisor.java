package dev.surety.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.agent.backend.OutputReading;
import dev.surety.base.Durations;
import dev.surety.base.Exiting;
import dev.surety.base.Parallel;
import dev.surety.base.Plural;
import dev.surety.process.Program;
import dev.surety.process.Running;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Runs an agent's process, feeds its output to its back end's reading, and holds it to its limits.
final class Supervisor {
  /// Why Surety ended a run.
  record Stop(Outcome outcome, String reason, String detail) {}

  /// `stop` is null when the process ended by itself. `slept` says whether the machine did.
  record Watched(
      int exitCode, String stderr, @Nullable Stop stop, boolean slept, Duration duration) {}

  private static final Duration TICK = Duration.ofMillis(250);

  /// A tick this late by the wall clock means that the machine was suspended.
  private static final Duration SLEEP = Duration.ofMinutes(1);

  private final RunLimits limits;
  private final Clock clock;
  private final OutputReading reading;
  private final RunLog log;
  private final Supplier<Optional<Stop>> spending;
  private final AtomicReference<@Nullable Stop> stop = new AtomicReference<>();
  private volatile long lastOutputNanos;

  Supervisor(
      RunLimits limits,
      Clock clock,
      OutputReading reading,
      RunLog log,
      Supplier<Optional<Stop>> spending) {
    this.limits = limits;
    this.clock = clock;
    this.reading = reading;
    this.log = log;
    this.spending = spending;
  }

  /// `onTick` runs four times a second, and once at the end.
  Watched run(Program program, String input, Runnable onTick) {
    // Read before the start, or a sleep in the run's first moments would go unseen.
    var lastTick = clock.instant();
    try (var running = program.start()) {
      long start = System.nanoTime();
      lastOutputNanos = start;
      running.send(input.getBytes(UTF_8));
      var reader = Parallel.start(() -> read(running, start));
      var exit = running.handle().onExit();
      boolean slept = false;
      int errorBytes = 0;
      for (boolean ended = false; !ended; ) {
        ended = waitFor(exit, TICK);
        var now = clock.instant();
        slept |= Duration.between(lastTick, now).compareTo(SLEEP) > 0;
        lastTick = now;
        onTick.run();
        log.flush();
        int written = running.stderr().bytes().length;
        if (written != errorBytes) {
          errorBytes = written;
          lastOutputNanos = System.nanoTime();
        }
        if (!ended) {
          overdue(start).or(this::overspent).ifPresent(reason -> end(running, reason));
        }
      }
      var duration = Duration.ofNanos(System.nanoTime() - start);
      if (waitFor(reader, Duration.ofSeconds(30))) {
        var _ = Parallel.result(reader);
      }
      var finished = running.await();
      if (finished.exitCode() > 128 && stop.get() == null) {
        refuseIfShuttingDown();
      }
      var stderr = finished.stderr().text();
      stderr.lines().forEach(log::line);
      var reason = finished.timedOut() ? outOfTime() : stop.get();
      return new Watched(finished.exitCode(), stderr, reason, slept, duration);
    }
  }

  private long read(Running running, long start) {
    try (var lines =
        new Lines(line -> {
          lastOutputNanos = System.nanoTime();
          log.line(line);
          reading.line(line, TimeUnit.NANOSECONDS.toMillis(lastOutputNanos - start));
        })) {
      return running.stdout().transferTo(lines);
    } catch (IOException _) {
      // Ending a process closes its pipes under the reader. The exit status tells that story.
      return 0;
    }
  }

  private Stop outOfTime() {
    return new Stop(
        Outcome.TIMEOUT, "timeout", "Stopped after " + Durations.describe(limits.timeout()));
  }

  private Optional<Stop> overdue(long start) {
    long now = System.nanoTime();
    if (now - start > limits.timeout().toNanos()) {
      return Optional.of(outOfTime());
    }
    var silent = "Stopped after printing nothing for " + Durations.describe(limits.silence());
    return now - lastOutputNanos > limits.silence().toNanos()
        ? Optional.of(new Stop(Outcome.TIMEOUT, "silence", silent))
        : Optional.empty();
  }

  private Optional<Stop> overspent() {
    if (reading.isComplete()) {
      return Optional.empty();
    }
    if (reading.claimIsCut()) {
      return Optional.of(new Stop(Outcome.FAILED, "max_claim", OutputReading.CLAIM_TOO_LONG));
    }
    var detail = "Stopped at the limit of " + Plural.of(limits.turns(), "turn");
    return reading.turnsSoFar() > limits.turns()
        ? Optional.of(new Stop(Outcome.FAILED, "max_turns", detail))
        : spending.get();
  }

  private void end(Running running, Stop reason) {
    stop.compareAndSet(null, reason);
    running.kill();
  }

  private static boolean waitFor(Future<?> event, Duration patience) {
    try {
      event.get(patience.toNanos(), TimeUnit.NANOSECONDS);
      return true;
    } catch (TimeoutException _) {
      return false;
    } catch (ExecutionException _) {
      return true;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted while an agent ran");
    }
  }

  /// Ctrl-C ends the agent a moment before it ends Surety, and must not be recorded as its failure.
  private static void refuseIfShuttingDown() {
    pause(TICK);
    if (Exiting.now()) {
      throw new CancellationException("Interrupted while an agent ran");
    }
  }

  static void pause(Duration time) {
    var _ = waitFor(new CompletableFuture<>(), time);
  }
}
