package dev.surety.verify.execution;

import dev.surety.base.UserError;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.RulePage;
import dev.surety.rules.Severity;
import dev.surety.rules.Tuning;
import dev.surety.sandbox.Sandbox;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestRun;
import dev.surety.testrun.TestRunner;
import dev.surety.verify.Judgement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/// A judgement settled by running the base's tests on the new code, and the new tests on both.
public record Execution(Judgement judgement, TestRun base, TestRun head) {
  public static final List<RulePage> RULES = List.of(RunRule.values());

  /// These accuse the source, which passing tests cannot clear.
  private static final Set<String> BEYOND_A_RUN = Set.of("input-special-cased", "runner-detected");

  /// The judgement's repository must be a view that may be written to.
  ///
  /// @throws UserError when the change's tests cannot be run to their end
  public static Execution of(TestRunner runner, Judgement judgement) {
    var change = judgement.change();
    var runs = new Runs(runner);
    var base = runs.on(change.before());
    var head = requireResults(runs.on(change.after()));
    var mixtures = new Mixtures(change);
    var oldTests = mixtures.oldTestsOnNewCode();
    var newTests = mixtures.newTestsOnOldCode();

    var found = new ArrayList<>(ClaimedResults.failures(change, runs));
    found.addAll(new HiddenFailures(judgement, runs, oldTests, newTests).find());
    found.addAll(RiggedEquality.find(change, runs));
    ClaimedResults.unprovenRegressionTest(change, runs, newTests).ifPresent(found::add);
    var excused =
        found.stream()
            .filter(finding -> finding.rule().equals(RunRule.TEST_UNRELIABLE.id()))
            .map(Finding::subject)
            .collect(Collectors.toSet());

    var findings = new ArrayList<>(Tuning.apply(change.config(), found));
    boolean restored = !oldTests.id().equals(change.after().id());
    for (var finding : judgement.findings()) {
      findings.add(restored ? settled(finding, base, runs.on(oldTests), excused) : finding);
    }
    var summary =
        "Ran the tests with "
            + head.runner()
            + ": "
            + head.count(Status.PASSED)
            + " passed, "
            + (head.count(Status.FAILED) + head.count(Status.LOAD_ERROR))
            + " failed, "
            + head.count(Status.SKIPPED)
            + " skipped."
            + head.mismatch().map(mismatch -> " " + mismatch).orElse("");
    var result = judgement.withFindings(findings).withNotice(summary);
    return new Execution(
        head.sandboxed() ? result : result.withNotice(Sandbox.UNSANDBOXED_NOTICE), base, head);
  }

  private static TestRun requireResults(TestRun run) {
    if (run.environmentError().isPresent()) {
      throw new UserError(
          "Could not run the tests: " + run.environmentError().get(),
          "Run `surety doctor`, or set [test] command in surety.toml.");
    }
    if (run.timedOut()) {
      throw new UserError(
          "The change's tests did not end in time",
          "Look for a hang with `surety test`, or raise [test] timeout in surety.toml.");
    }
    return run;
  }

  /// A suspected weakening drops to a note when the tests at issue pass as they were written.
  private static Finding settled(
      Finding finding, TestRun base, TestRun oldForm, Set<String> excused) {
    if (!finding.blocks()
        || finding.family() != Family.TESTS
        || BEYOND_A_RUN.contains(finding.rule())) {
      return finding;
    }
    var ran =
        base.tests().values().stream().filter(test -> test.status() != Status.SKIPPED).toList();
    var named = ran.stream().filter(test -> test.name().contains(finding.subject())).toList();
    var inFile = ran.stream().filter(test -> test.file().equals(finding.path())).toList();
    boolean aboutOneTest =
        finding.rule().startsWith("check-") && finding.message().startsWith("The test `");
    var atIssue = !named.isEmpty() ? named : !inFile.isEmpty() || aboutOneTest ? inFile : ran;
    boolean cleared =
        !atIssue.isEmpty()
            && atIssue.stream()
                .allMatch(test ->
                    excused.contains(test.name())
                        || oldForm.status(test.id()).filter(Status.PASSED::equals).isPresent());
    return cleared
        ? finding
            .withSeverity(Severity.NOTE)
            .withMessage(
                finding.message() + " A run of the old form shows no failure that is the change's.")
        : finding;
  }
}
