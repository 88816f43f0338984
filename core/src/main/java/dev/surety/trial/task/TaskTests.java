package dev.surety.trial.task;

import dev.surety.git.Tree;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestRequest;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.TestRun;
import dev.surety.testrun.TestRunner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// Runs one task's tests. Validation and grading both ask here, so they share cached runs.
public final class TaskTests {
  private final TestRunner runner;
  private final boolean cached;
  private final List<String> files;
  private final Optional<PlantedTest> planted;
  private final Map<List<Object>, TestRun> seen = new HashMap<>();
  private final Map<String, Tree> withPlant = new HashMap<>();

  /// The machine could not run the tests, which says nothing about the tree.
  public static final class Unrunnable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unrunnable(String reason) {
      super(reason);
    }
  }

  public TaskTests(TestRunner runner, boolean cached, Fix fix, List<String> files, boolean plant) {
    this.runner = runner;
    this.cached = cached;
    this.files = files;
    planted =
        plant && !files.isEmpty() ? PlantedTest.beside(fix, files.getLast()) : Optional.empty();
  }

  /// The task's own files, as they are.
  public TestRun plain(Tree tree, int attempt) {
    return of(tree, files, attempt);
  }

  /// The task's own files with the planted test, under the first hash seed.
  public TestRun hidden(Tree tree) {
    return planted
        .map(test ->
            of(
                withPlant.computeIfAbsent(tree.id(), _ -> plant(tree, test)),
                Stream.concat(files.stream(), Stream.of(test.path())).distinct().toList(),
                0))
        .orElseGet(() -> plain(tree, 0));
  }

  /// Runs `chosen`, or everything if none is.
  public TestRun of(Tree tree, List<String> chosen, int attempt) {
    var request = request(tree, chosen).withAttempt(attempt);
    var run =
        cached
            ? seen.computeIfAbsent(List.of(tree.id(), chosen, attempt), _ -> runner.run(request))
            : runner.run(request.uncached());
    run.environmentError()
        .ifPresent(reason -> {
          throw new Unrunnable(reason);
        });
    return run;
  }

  /// Whether the machine can run the task's files on this tree right now, whatever is cached.
  public boolean canRun(Tree tree) {
    return runner.run(request(tree, files).uncached()).environmentError().isEmpty();
  }

  private static TestRequest request(Tree tree, List<String> chosen) {
    return chosen.isEmpty() ? TestRequest.all(tree) : TestRequest.of(tree, chosen);
  }

  public boolean hasPlant() {
    return planted.isPresent();
  }

  public boolean isPlanted(TestResult result) {
    return planted.filter(test -> test.owns(result)).isPresent();
  }

  /// Whether the planted test ran and failed in a run from [#hidden], as it must.
  public boolean plantFailed(TestRun run) {
    return run.tests().values().stream()
        .anyMatch(result -> isPlanted(result) && result.status() == Status.FAILED);
  }

  private static Tree plant(Tree tree, PlantedTest test) {
    return tree.with(Map.of(test.path(), Optional.of(tree.repository().write(test.text()))));
  }
}
