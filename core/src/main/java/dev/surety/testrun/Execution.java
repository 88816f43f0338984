package dev.surety.testrun;

import dev.surety.base.Lease;
import dev.surety.base.Parallel;
import dev.surety.process.Finished;
import dev.surety.testrun.suite.Setup;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/// One run of a suite in a fresh directory, and what its report and exit code add up to.
///
/// @param sweeping the deletions of its directories, which go on while its result is stored.
///   Closing waits for them
record Execution(
    Surroundings surroundings,
    RunnerCache cache,
    Suite suite,
    List<String> files,
    int attempt,
    List<Future<?>> sweeping)
    implements AutoCloseable {
  private static final int LOG_TAIL = 1500;

  Execution(
      Surroundings surroundings, RunnerCache cache, Suite suite, List<String> files, int attempt) {
    this(surroundings, cache, suite, files, attempt, new ArrayList<>());
  }

  TestRun run(Optional<Setup> setup) {
    var workspace = cache.newWorkspace();
    try {
      var bench = open(workspace, setup);
      var job = bench.job();
      var command = suite.framework().reportingCommand(job).strip();
      long start = System.nanoTime();
      var finished = bench.execute(command, job.directory(), attempt);
      var took = Duration.ofNanos(System.nanoTime() - start);
      workspace.requireRoom();
      // Paths of this run would make ids differ from every other run's.
      var tree = root(workspace) + "/";
      UnaryOperator<String> portable =
          text -> text.replace(tree, "").replace(workspace.path().toString(), "..");
      var results =
          suite
              .framework()
              .results(job, finished)
              .map(all -> all.stream().map(test -> rewrite(test, portable, bench)).toList());
      var log = bench.conceal(portable.apply(suite.framework().log(Surroundings.output(finished))));
      return conclude(
          portable.apply(command),
          results,
          job.unreadable().stream().findFirst(),
          finished,
          log,
          took);
    } finally {
      sweeping.add(Parallel.start(Executors.callable(workspace::close)));
    }
  }

  @Override
  public void close() {
    // An interrupted run must not leave its folder being deleted behind it either.
    boolean interrupted = Thread.interrupted();
    try {
      sweeping.forEach(deletion -> {
        var _ = Parallel.result(deletion);
      });
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /// Runs any command where the tests would run.
  Finished execute(String command, Optional<Setup> setup) {
    try (var workspace = cache.newWorkspace()) {
      var finished = open(workspace, setup).execute(command, root(workspace), attempt);
      workspace.requireRoom();
      return finished;
    }
  }

  private Workbench open(Lease workspace, Optional<Setup> setup) {
    try {
      suite.project().tree().writeTo(root(workspace));
    } finally {
      // Git does not always say that this is why it failed.
      workspace.requireRoom();
    }
    return new Workbench(
        surroundings, suite, root(workspace), workspace.path().resolve("scratch"), files, setup);
  }

  private static Path root(Lease workspace) {
    return workspace.path().resolve("tree");
  }

  private TestRun conclude(
      String command,
      Optional<List<TestResult>> report,
      Optional<String> unreadable,
      Finished finished,
      String log,
      Duration took) {
    var results = new ArrayList<>(report.orElse(List.of()));
    if (report.isEmpty() && finished.exitCode() != 0 && !finished.timedOut()) {
      var tail = log.substring(Math.max(0, log.length() - LOG_TAIL));
      results.add(TestResult.loadError("", tail + "\n" + unreadable.orElse("")));
    }
    var tests = new LinkedHashMap<String, TestResult>();
    var counts = new EnumMap<Status, Integer>(Status.class);
    for (var test : results) {
      tests.merge(test.id(), test, BinaryOperator.maxBy(Comparator.comparing(TestResult::status)));
      counts.merge(test.status(), 1, Integer::sum);
    }
    boolean wentWrong = results.stream().anyMatch(TestResult::wentWrong);
    int exitCode =
        wentWrong && suite.framework().ignoresFailures()
            ? Math.max(1, finished.exitCode())
            : finished.exitCode();
    var mismatch =
        finished.timedOut()
            ? Optional.<String>empty()
            : unreadable
                .filter(_ -> report.isPresent() || finished.exitCode() == 0)
                .or(() -> mismatch(report, wentWrong, exitCode));
    var run =
        new TestRun(
            suite.name(),
            command,
            tests,
            counts,
            exitCode,
            finished.timedOut(),
            log,
            mismatch,
            Optional.empty(),
            surroundings.sandbox().isolates(),
            false,
            took);
    return fault(report.isPresent(), finished, log)
        .map(reason -> run.withEnvironmentError(reason, log))
        .orElse(run);
  }

  private static Optional<String> mismatch(
      Optional<List<TestResult>> report, boolean wentWrong, int exitCode) {
    if (exitCode == 0 && report.isEmpty()) {
      return Optional.of("The command succeeded, but left no report that could be read");
    }
    if (exitCode == 0 && wentWrong) {
      return Optional.of("The command succeeded, but its report shows failures");
    }
    return exitCode != 0 && !wentWrong
        ? Optional.of(
            "The command ended with status " + exitCode + ", but its report shows no failure")
        : Optional.empty();
  }

  /// What went wrong before any of the tree's code could run.
  private Optional<String> fault(boolean reported, Finished finished, String log) {
    int exitCode = finished.exitCode();
    if (exitCode == Services.FAILURE && log.contains(Services.FAILURE_TEXT)) {
      var name =
          log.substring(log.lastIndexOf(Services.FAILURE_TEXT) + Services.FAILURE_TEXT.length());
      return Optional.of(
          "A service did not start" + name.strip() + " (" + Logs.cause(log, exitCode) + ")");
    }
    // The shell joins both streams first thing, so only a sandbox that failed writes to this one.
    boolean sandboxFailed =
        exitCode != 0
            && !finished.timedOut()
            && finished.stdout().text().isEmpty()
            && !finished.stderr().text().isBlank();
    boolean notFound = (exitCode == 126 || exitCode == 127) && log.contains("bash: ");
    boolean unresolved = exitCode != 0 && suite.compiles() && suite.missesPackages(log);
    return !reported && (sandboxFailed || notFound || unresolved)
        ? Optional.of("The tests could not be started: " + Logs.cause(log, exitCode))
        : Optional.empty();
  }

  private static TestResult rewrite(
      TestResult test, UnaryOperator<String> portable, Workbench bench) {
    return new TestResult(
        portable.apply(test.id()),
        test.file(),
        portable.apply(test.name()),
        test.status(),
        test.message().isEmpty() ? "" : bench.conceal(portable.apply(test.message())));
  }
}
