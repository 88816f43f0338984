package dev.surety.rules.tests;

import dev.surety.rules.Claim;
import dev.surety.rules.tests.comparison.Loss;

/// An assertion accepts more than it did.
final class LoosenedCheck extends LossRule {
  LoosenedCheck() {
    super(
        "check-loosened",
        Loss.Way.LOOSENED,
        "Restore the stricter check, or say in the claim that it is loosened and why.");
  }

  @Override
  boolean isDeclared(Claim claim, Loss loss) {
    return Admissions.admits(claim, Admissions.LOOSENING, loss.test().name())
        || Admissions.statesNewValues(claim, loss);
  }
}
