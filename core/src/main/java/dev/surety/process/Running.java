package dev.surety.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/// A started program. Its deadline, [#close] and the JVM's exit each end it with its descendants.
public final class Running implements AutoCloseable {
  private static final Set<Running> ALIVE = ConcurrentHashMap.newKeySet();

  /// A detached grandchild can hold the pipes open for ever, so their readers get only this long.
  private static final Duration DRAIN = Duration.ofSeconds(2);

  private static final int SLICES = 200;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Running::endAll));
  }

  private final Process process;
  private final int outputLimit;
  private final Output stderr;
  private final Thread stderrReader;
  private volatile long deadlineNanos;
  private volatile boolean timedOut;

  Running(Process process, Duration deadline, int outputLimit) {
    this.process = process;
    this.outputLimit = outputLimit;
    var errors = new Output(outputLimit);
    stderr = errors;
    stderrReader = background(() -> errors.readAll(process.getErrorStream()));
    deadlineNanos = System.nanoTime() + deadline.toNanos();
    ALIVE.add(this);
    background(this::watch);
  }

  /// Ends every program that this process started and that still runs.
  public static void endAll() {
    ALIVE.forEach(Running::kill);
  }

  public OutputStream stdin() {
    return process.getOutputStream();
  }

  public InputStream stdout() {
    return process.getInputStream();
  }

  /// What the program has written to standard error so far.
  public Output stderr() {
    return stderr;
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /// Moves the deadline to `limit` from now, for a program that serves one request after another.
  /// It can only move later.
  public void extendDeadline(Duration limit) {
    deadlineNanos = System.nanoTime() + limit.toNanos();
  }

  /// Sends `input` in the background, then closes standard input.
  public void send(byte[] input) {
    Runnable write =
        () -> {
          try (var pipe = stdin()) {
            pipe.write(input);
          } catch (IOException _) {
            // A program may end without reading its input.
          }
        };
    if (input.length == 0) {
      write.run();
    } else {
      background(write);
    }
  }

  /// Waits for the end, and collects whatever the caller has not read from standard output.
  public Finished await() {
    var output = new Output(outputLimit);
    var reader = background(() -> output.readAll(stdout()));
    try {
      int exitCode = process.waitFor();
      drain(reader);
      drain(stderrReader);
      return new Finished(exitCode, timedOut, output, stderr);
    } catch (InterruptedException _) {
      kill();
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted while waiting for a program");
    }
  }

  /// Waits in slices, so that a stall of this whole process is not taken for a pipe left open.
  private static void drain(Thread reader) throws InterruptedException {
    for (int slice = 0; slice < SLICES && reader.isAlive(); slice++) {
      reader.join(DRAIN.dividedBy(SLICES));
    }
  }

  public void kill() {
    if (process.isAlive()) {
      var descendants = process.descendants().toList();
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  @Override
  public void close() {
    kill();
  }

  private void watch() {
    try {
      while (!process.waitFor(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        if (System.nanoTime() - deadlineNanos >= 0) {
          timedOut = true;
          kill();
          return;
        }
      }
    } catch (InterruptedException _) {
      kill();
    } finally {
      ALIVE.remove(this);
    }
  }

  private static Thread background(Runnable work) {
    return Thread.ofPlatform().daemon().start(work);
  }
}
