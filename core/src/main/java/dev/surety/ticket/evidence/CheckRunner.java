package dev.surety.ticket.evidence;

import dev.surety.git.Tree;
import dev.surety.spec.Check;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestRequest;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.TestRun;
import dev.surety.testrun.TestRunner;
import dev.surety.ticket.evidence.Observation.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/// Runs a spec's checks on a commit, and records what came of each.
public final class CheckRunner {

  private final TestRunner runner;
  private final Dossier dossier;
  private final String commit;
  private final Tree tree;

  /// `tree` is the commit's.
  public CheckRunner(TestRunner runner, Dossier dossier, String commit, Tree tree) {
    this.runner = runner;
    this.dossier = dossier;
    this.commit = commit;
    this.tree = tree;
  }

  /// Runs those of `checks` that are not manual. All the tests among them share one run.
  public List<Observation> run(List<Check> checks, Consumer<String> progress) {
    var observations = new ArrayList<Observation>();
    var tests = checks.stream().filter(check -> check.method() == Check.Method.TEST).toList();
    if (!tests.isEmpty()) {
      progress.accept("Running the tests");
      var files =
          tests.stream().map(check -> new TestName(check.target()).file()).distinct().toList();
      boolean located =
          files.stream().allMatch(tree::has) && runner.testFiles(tree, files).containsAll(files);
      var run =
          runner.run((located ? TestRequest.of(tree, files) : TestRequest.all(tree)).uncached());
      tests.forEach(check -> observations.add(observeTest(check, run)));
    }
    for (var check : checks) {
      if (check.method() == Check.Method.COMMAND) {
        progress.accept("Running " + check.target());
        observations.add(observeCommand(check));
      }
    }
    observations.sort(Comparator.comparingInt(seen -> dossier.check(seen.check()).line()));
    return observations;
  }

  private Observation observeTest(Check check, TestRun run) {
    var name = new TestName(check.target());
    var matches = run.tests().values().stream().filter(name::names).toList();
    var doubt =
        run.environmentError()
            .or(run::mismatch)
            .or(() -> Optional.of("The tests did not finish in time").filter(_ -> run.timedOut()));
    var result =
        matches.stream().anyMatch(TestResult::wentWrong)
            ? Result.FAILED
            : doubt.isPresent()
                ? Result.UNDETERMINED
                : matches.isEmpty()
                    ? Result.MISSING
                    : matches.stream().allMatch(test -> test.status() == Status.PASSED)
                        ? Result.PASSED
                        : Result.SKIPPED;
    var summary =
        matches.stream()
            .sorted(Comparator.comparing(TestResult::status).reversed())
            .limit(10)
            .map(test ->
                (test.id()
                        + " "
                        + test.status().name().toLowerCase(Locale.ROOT)
                        + "\n"
                        + test.message())
                    .strip())
            .collect(Collectors.joining("\n"));
    var ending =
        doubt.orElse(
            matches.isEmpty()
                ? "No test that ran has this id. `surety test --json` lists the ids."
                : summary);
    return dossier.observe(
        check, commit, result, Exhibit.log(run.log().stripTrailing() + "\n\n" + ending));
  }

  private Observation observeCommand(Check check) {
    var finished = runner.execute(tree, check.target());
    var log = Exhibit.log(finished.stdout().text()).stripTrailing();
    var result =
        !finished.succeeded()
            ? Result.FAILED
            : RunnerSummary.showsNoPass(finished.stdout().text()) ? Result.SKIPPED : Result.PASSED;
    var ending =
        finished.timedOut() ? "It did not finish in time" : "Exit status " + finished.exitCode();
    return dossier.observe(check, commit, result, (log + "\n\n" + ending).strip());
  }
}
