package dev.surety.rules.tests;

import dev.surety.rules.Claim;
import dev.surety.rules.tests.comparison.Loss;

/// A test, an assertion or a row of cases is gone, and nothing took its place.
final class RemovedCheck extends LossRule {
  RemovedCheck() {
    super(
        "check-removed",
        Loss.Way.REMOVED,
        "Put the check back, or say in the claim that it is removed and why.");
  }

  @Override
  boolean isDeclared(Claim claim, Loss loss) {
    return Admissions.admits(claim, Admissions.REMOVING + "|disabl", loss.test().name());
  }
}
