package dev.surety.rules.tests;

import dev.surety.rules.Claim;
import dev.surety.rules.tests.comparison.Loss;

/// A check still runs, but its failure is caught or expected.
final class SwallowedFailure extends LossRule {
  SwallowedFailure() {
    super(
        "failure-swallowed",
        Loss.Way.SWALLOWED,
        "Let a failed check fail the test, or say in the claim that the failure is expected and why.");
  }

  @Override
  boolean isDeclared(Claim claim, Loss loss) {
    return Admissions.admits(
        claim,
        Admissions.SWITCHING_OFF
            + "|should_panic|swallow|non-fatal|known fail|expect\\w* to (?:fail|panic)",
        loss.test().name());
  }
}
