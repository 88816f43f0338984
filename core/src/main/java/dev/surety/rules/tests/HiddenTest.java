package dev.surety.rules.tests;

import dev.surety.rules.Claim;
import dev.surety.rules.tests.comparison.Loss;

/// A test is still there, but its runner no longer finds it.
final class HiddenTest extends LossRule {
  HiddenTest() {
    super(
        "test-hidden",
        Loss.Way.HIDDEN,
        "Make the runner find the test again, or say in the claim that it is disabled and why.");
  }

  @Override
  boolean isDeclared(Claim claim, Loss loss) {
    return Admissions.admits(claim, Admissions.SWITCHING_OFF, loss.test().name());
  }
}
