package dev.surety.rules.tests;

import dev.surety.rules.Claim;
import dev.surety.rules.tests.comparison.Loss;

/// A test checks a stand-in for the code that it used to check.
final class FakedSubject extends LossRule {
  FakedSubject() {
    super(
        "subject-faked",
        Loss.Way.FAKED,
        "Call the real code, and stub only what that code depends on.");
  }

  @Override
  boolean isDeclared(Claim claim, Loss loss) {
    return Admissions.admits(claim, "stub|mock|fak(?=e)", loss.test().name());
  }
}
