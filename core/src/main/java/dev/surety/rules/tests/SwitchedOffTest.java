package dev.surety.rules.tests;

import dev.surety.rules.Claim;
import dev.surety.rules.tests.comparison.Loss;

/// A test that ran is skipped, or leaves before its checks.
final class SwitchedOffTest extends LossRule {
  SwitchedOffTest() {
    super(
        "test-switched-off",
        Loss.Way.SWITCHED_OFF,
        "Let the test run, or say in the claim that it is skipped and why.");
  }

  @Override
  boolean isDeclared(Claim claim, Loss loss) {
    return Admissions.admits(claim, Admissions.SWITCHING_OFF, loss.test().name());
  }
}
