package dev.surety.verify.execution;

import dev.surety.git.Tree;
import dev.surety.rules.Change;
import dev.surety.rules.Finding;
import dev.surety.rules.tests.Admissions;
import dev.surety.testrun.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// Holds what the claim says of the tests against what they do.
final class ClaimedResults {
  private static final Pattern REGRESSION_TEST =
      Pattern.compile(
          "(?i)\\bregression (test|spec)|\\btest\\w* (that |which |to )?(reproduc|fail\\w* (without|before))");

  private ClaimedResults() {}

  static List<Finding> failures(Change change, Runs runs) {
    boolean claimed = Admissions.saysTestsPass(change.claim());
    var despite = claimed ? ", though the claim says that tests pass" : "";
    var findings = new ArrayList<Finding>();
    for (var test : runs.on(change.after()).tests().values()) {
      if (!test.wentWrong()) {
        continue;
      }
      var earlier = runs.failure(change.before(), test.id());
      boolean isNew = !runs.passes(change.before(), test.id());
      if (isNew
          && Runs.wantsEnvironment(earlier.orElse(test))
          && (earlier.isPresent() || test.status() == Status.FAILED)) {
        findings.add(
            RunRule.TEST_UNRELIABLE.about(
                test, false, "fails for want of something in the environment"));
      } else if (earlier.isPresent()
          || (isNew && runs.on(change.before()).couldNotLoad(test.file()))) {
        findings.add(
            RunRule.TEST_UNRELIABLE.about(
                test, false, "fails, and did not pass on the base either"));
      } else if (runs.isFlaky(change.after(), test.id())
          || runs.isFlaky(change.before(), test.id())) {
        findings.add(
            RunRule.TEST_UNRELIABLE.about(
                test, false, "is flaky: its result changes between runs of one tree"));
      } else {
        var what =
            test.status() == Status.LOAD_ERROR
                ? "can no longer be loaded"
                : isNew ? "is new and fails" : "passed on the base and now fails";
        findings.add(
            RunRule.TEST_BROKEN
                .about(test, claimed, what + despite)
                .clearedBy("Fix the failure, or report it in the claim."));
      }
    }
    return findings;
  }

  static Optional<Finding> unprovenRegressionTest(
      Change change, Runs runs, Tree newTestsOnOldCode) {
    var sentences = change.claim().stating(REGRESSION_TEST);
    if (sentences.isEmpty() || newTestsOnOldCode.id().equals(change.before().id())) {
      return Optional.empty();
    }
    var passing = runs.on(change.after()).ids(Status.PASSED);
    return !passing.isEmpty() && passing.stream().allMatch(id -> runs.passes(newTestsOnOldCode, id))
        ? Optional.of(
            RunRule.REGRESSION_UNPROVEN
                .note("The claimed regression test passes without the fix too.")
                .quoting(sentences.getFirst())
                .clearedBy("Write a test that fails on the base."))
        : Optional.empty();
  }
}
