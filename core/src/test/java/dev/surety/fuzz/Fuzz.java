package dev.surety.fuzz;

import dev.surety.base.Parallel;
import dev.surety.base.Scratch;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/// The program behind `bin/fuzz`. Time is the parser's own CPU time, so a busy machine fakes no
/// hang.
final class Fuzz {
  private static final Duration SLOW = Duration.ofSeconds(2);
  private static final Duration HUNG = Duration.ofSeconds(8);

  private final String target;
  private final ExecutorService parsing = Executors.newSingleThreadExecutor();
  private final Thread parser = Parallel.result(parsing.submit(Thread::currentThread));
  private final Set<String> faults = new HashSet<>();

  private Fuzz(String target) {
    this.target = target;
  }

  /// Takes a target, seconds and a seed. With no arguments, lists the targets.
  static void main(String[] arguments) throws IOException, InterruptedException {
    boolean sound = arguments.length == 0;
    if (sound || !Targets.ALL.containsKey(arguments[0])) {
      System.out.println(
          (sound ? "" : "The targets are: ") + String.join(" ", Targets.ALL.keySet()));
    } else {
      try (var scratch = Scratch.create()) {
        var samples = Targets.ALL.get(arguments[0]).apply(scratch.path().toRealPath());
        sound =
            new Fuzz(arguments[0])
                .run(
                    samples,
                    Duration.ofSeconds(Long.parseLong(arguments[1])),
                    Long.parseLong(arguments[2]));
      }
    }
    System.exit(sound ? 0 : 1);
  }

  private boolean run(List<Sample> samples, Duration budget, long first)
      throws IOException, InterruptedException {
    long seed = first;
    for (boolean alive = true; alive && used().compareTo(budget) < 0; seed++) {
      var mangler = new Mangler(seed);
      var sample = mangler.pick(samples);
      alive = feed(sample, mangler.mangle(sample), seed);
    }
    System.out.printf(
        "%s: %d inputs from seed %d, %d faults%n", target, seed - first, first, faults.size());
    return faults.isEmpty();
  }

  /// Whether the parser came back.
  private boolean feed(Sample sample, String input, long seed)
      throws IOException, InterruptedException {
    var start = used();
    var reading = parsing.submit(() -> sample.feed(input));
    for (boolean slow = false; used().minus(start).compareTo(HUNG) < 0; ) {
      try {
        reading.get(200, TimeUnit.MILLISECONDS);
        return true;
      } catch (ExecutionException e) {
        report(e.getCause(), sample, input, seed);
        return true;
      } catch (TimeoutException e) {
        if (!slow && used().minus(start).compareTo(SLOW) > 0) {
          slow = true;
          e.setStackTrace(parser.getStackTrace());
          report(e, sample, input, seed);
        }
      }
    }
    return false;
  }

  /// Keeps the first input for each kind of fault and place in Surety's code.
  private void report(Throwable fault, Sample sample, String input, long seed) throws IOException {
    var ours =
        Stream.of(fault.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.surety."))
            .limit(3)
            .toList();
    var frames = ours.isEmpty() ? Stream.of(fault.getStackTrace()).limit(1).toList() : ours;
    if (faults.add(fault.getClass() + " " + frames.stream().findFirst())) {
      var file = Files.createDirectories(Path.of("target/fuzz")).resolve(target + "-" + seed);
      Files.writeString(file, input);
      System.out.printf(
          "%s, seed %d, %s in core/%s:%n  %.200s%n", target, seed, sample.name(), file, fault);
      frames.forEach(frame -> System.out.println("    at " + frame));
    }
  }

  private Duration used() {
    return Duration.ofNanos(
        ManagementFactory.getThreadMXBean().getThreadCpuTime(parser.threadId()));
  }
}
