package dev.surety.verify.execution;

import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.RulePage;
import dev.surety.testrun.TestResult;

/// The findings that come from running tests.
enum RunRule implements RulePage.Constant {
  FAILURE_HIDDEN(Family.TESTS),
  TEST_BROKEN(Family.CLAIM),
  REGRESSION_UNPROVEN(Family.CLAIM),
  TEST_UNRELIABLE(Family.TESTS);

  private final Family family;

  RunRule(Family family) {
    this.family = family;
  }

  @Override
  public Family family() {
    return family;
  }

  /// A finding about one test, which quotes its failure.
  Finding about(TestResult test, boolean blocks, String predicate) {
    var message = "The test `" + test.name() + "` " + predicate + ".";
    var finding =
        (blocks ? block(message) : note(message)).quoting(test.message()).about(test.name());
    return test.file().isEmpty() ? finding : finding.at(test.file());
  }
}
