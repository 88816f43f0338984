package dev.surety.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Sha256;

/// A spec that passes lint, and a model's report on it.
public final class Samples {
  public static final String SPEC =
      """
      # Spec: Expire reset links

      Author: human:ada
      Click-test: not-applicable (API only)

      ## Outcome
      A link stops working after 30 minutes.

      ## Scope
      - In: the reset endpoint.

      ## Acceptance criteria
      - AC-1: A fresh link works. Verify by: ResetTest.fresh. Source: ticket:shop#41
      - AC-2: An old link gets 410. Verify by: `sh check.sh old`. Source: support

      ## Negative cases
      - NEG-1 (AC-1, AC-2): A future link is refused. Verify by: manual (try one). Source: support

      ## Risks
      Clock drift.

      ## Resource budget
      A minute.
      """;

  public static final String HASH = Sha256.of(SPEC);

  public static final String REPORT =
      "**Stage:** adversarial\r\n- Reviewed packet SHA-256: `"
          + HASH
          + "`\r\nModel:\r\n\r\n## PLAN_RESULT: ACCEPT\r\n";

  private Samples() {}

  /// A tilde stands for a line break.
  static Spec edited(String old, String replacement) {
    assertThat(SPEC).contains(old);
    return Spec.parse(SPEC.replace(old, replacement.replace('~', '\n')));
  }
}
