package dev.surety.rules.tests;

import dev.surety.rules.Claim;
import dev.surety.rules.tests.comparison.Loss;

/// A test expects another value, or is given another input.
final class RewrittenExpectation extends LossRule {
  RewrittenExpectation() {
    super(
        "expectation-rewritten",
        Loss.Way.REWRITTEN,
        "If the old check was right, fix the source. If it was wrong, say so in the claim. `--run` tries it on the new code.");
  }

  @Override
  boolean isDeclared(Claim claim, Loss loss) {
    return loss.shown()
        && (Admissions.admitsCorrection(claim, loss.test().name())
            || Admissions.statesNewValues(claim, loss));
  }
}
