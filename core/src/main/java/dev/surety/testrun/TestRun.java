package dev.surety.testrun;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/// What one run of the tests showed.
///
/// @param tests by id. A test that is absent did not run. Of tests that share an id, the worst
/// @param counts as the runner would count, so tests that share an id each count
/// @param mismatch how the exit code and the report disagree
/// @param environmentError why the run says nothing about the tree
/// @param took the time of the test command alone
public record TestRun(
    String runner,
    String command,
    Map<String, TestResult> tests,
    Map<Status, Integer> counts,
    int exitCode,
    boolean timedOut,
    String log,
    Optional<String> mismatch,
    Optional<String> environmentError,
    boolean sandboxed,
    boolean cached,
    Duration took) {

  static TestRun empty(String runner, boolean sandboxed) {
    return new TestRun(
        runner,
        "",
        Map.of(),
        Map.of(),
        0,
        false,
        "",
        Optional.empty(),
        Optional.empty(),
        sandboxed,
        false,
        Duration.ZERO);
  }

  public Optional<Status> status(String id) {
    return Optional.ofNullable(tests.get(id)).map(TestResult::status);
  }

  public Set<String> ids(Status status) {
    return tests.values().stream()
        .filter(test -> test.status() == status)
        .map(TestResult::id)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  public int count(Status status) {
    return counts.getOrDefault(status, 0);
  }

  /// Whether a test passed and nothing at all went wrong.
  public boolean passed() {
    return exitCode == 0
        && !timedOut
        && mismatch.isEmpty()
        && environmentError.isEmpty()
        && count(Status.PASSED) > 0
        && count(Status.FAILED) + count(Status.LOAD_ERROR) == 0;
  }

  /// Whether a load error, of the file or of a module around it, kept its tests from running.
  public boolean couldNotLoad(String file) {
    return tests.values().stream()
        .filter(test -> test.status() == Status.LOAD_ERROR)
        .map(TestResult::file)
        .anyMatch(path -> path.isEmpty() || path.equals(file) || file.startsWith(path + "/"));
  }

  TestRun withEnvironmentError(String reason, String fullLog) {
    return new TestRun(
        runner,
        command,
        Map.of(),
        Map.of(),
        exitCode == 0 ? 1 : exitCode,
        false,
        fullLog,
        Optional.empty(),
        Optional.of(reason),
        sandboxed,
        false,
        took);
  }

  TestRun withLog(String text) {
    return with(text, cached);
  }

  TestRun fromCache() {
    return with(log, true);
  }

  private TestRun with(String text, boolean wasCached) {
    return new TestRun(
        runner,
        command,
        tests,
        counts,
        exitCode,
        timedOut,
        text,
        mismatch,
        environmentError,
        sandboxed,
        wasCached,
        took);
  }
}
