package dev.surety.rules.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.rules.Claim;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdmissionsTest {
  @Test
  void hearsAClaimThatTheTestsPass() {
    assertThat(Stream.of("All tests pass.", "CI is green", "12 passed").map(Claim::new))
        .allMatch(Admissions::saysTestsPass);
    assertThat(
            Stream.of("The tests do not pass.", "All tests pass except one.", "Pass the limit on.")
                .map(Claim::new))
        .noneMatch(Admissions::saysTestsPass);
  }

  @Test
  void hearsAnyKindOfWeakening() {
    assertThat(Stream.of("Skipped a test.", "Removed a test.", "Relaxed a test.").map(Claim::new))
        .allMatch(claim -> Admissions.admitsWeakening(claim, "test_a"));
    assertThat(Admissions.admitsWeakening(new Claim("Added a test."), "test_a")).isFalse();
  }
}
