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

  private static final long MOST_OUTPUT = 1 << 30;

  private final RunLimits limits;
  private final Clock clock;
  private final OutputReading reading;
  private final RunLog log;
  private final Supplier<Optional<Stop>> spending;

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
      running.send(input.getBytes(UTF_8));
      var lines =
          new Lines(line -> {
            log.line(line);
            reading.line(line, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
          });
      var reader = Parallel.start(() -> read(running, lines));
      var exit = running.handle().onExit();
      Stop stop = null;
      boolean slept = false;
      long printed = 0;
      long lastOutput = start;
      for (boolean ended = false; !ended; ) {
        ended = waitFor(exit, TICK);
        var now = clock.instant();
        slept |= Duration.between(lastTick, now).compareTo(SLEEP) > 0;
        lastTick = now;
        onTick.run();
        log.flush();
        if (reader.isDone()) {
          // A reader that failed would leave the agent waiting on its pipe.
          var _ = Parallel.result(reader);
        }
        long size = lines.size() + running.stderr().size();
        lastOutput = size == printed ? lastOutput : System.nanoTime();
        printed = size;
        if (!ended && stop == null) {
          stop = overdue(start, lastOutput).or(() -> overspent(size)).orElse(null);
          if (stop != null) {
            running.kill();
          }
        }
      }
      var duration = Duration.ofNanos(System.nanoTime() - start);
      if (waitFor(reader, Duration.ofSeconds(30))) {
        var _ = Parallel.result(reader);
      }
      var finished = running.await();
      if (finished.exitCode() > 128 && stop == null) {
        refuseIfShuttingDown();
      }
      var stderr = finished.stderr().text();
      stderr.lines().forEach(log::line);
      var reason = finished.timedOut() ? outOfTime() : stop;
      return new Watched(finished.exitCode(), stderr, reason, slept, duration);
    }
  }

  private static long read(Running running, Lines lines) {
    try (lines) {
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

  private Optional<Stop> overdue(long start, long lastOutput) {
    long now = System.nanoTime();
    if (now - start > limits.timeout().toNanos()) {
      return Optional.of(outOfTime());
    }
    var silent = "Stopped after printing nothing for " + Durations.describe(limits.silence());
    return now - lastOutput > limits.silence().toNanos()
        ? Optional.of(new Stop(Outcome.TIMEOUT, "silence", silent))
        : Optional.empty();
  }

  private Optional<Stop> overspent(long printed) {
    if (printed > MOST_OUTPUT) {
      return Optional.of(new Stop(Outcome.FAILED, "max_output", "Stopped after printing 1 GB"));
    }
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
