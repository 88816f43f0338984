package dev.surety.ticket.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RunnerSummaryTest {
  private static final String GO_EMPTY = "ok  \tshop/stock\t0.002s [no tests to run]\n";
  private static final String CARGO_EMPTY =
      "test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 3 filtered out\n";

  @Test
  void aFilterThatMatchesNothingIsNoEvidence() {
    assertThat(
            List.of(
                GO_EMPTY,
                CARGO_EMPTY,
                "Tests:       4 skipped, 4 total\n",
                "      Tests  \033[33m2 skipped\033[39m (2)\n",
                "  0 passing (1ms)\n  1 pending\n",
                "=== 1 skipped, 2 deselected in 0.01s ===\n",
                "Ran 2 tests in 0.0s\n\nOK (skipped=2)\n"))
        .allMatch(RunnerSummary::showsNoPass);
  }

  @Test
  void onePassingTestIsEnough() {
    assertThat(
            List.of(
                GO_EMPTY + "ok  \tshop/billing\t0.004s\n",
                "test result: ok. 1 passed; 0 failed;\n" + CARGO_EMPTY,
                "Tests:       3 skipped, 1 passed, 4 total\n",
                "      Tests  1 passed | 1 skipped (2)\n",
                "  10 passing (1ms)\n",
                "Ran 2 tests in 0.0s\n\nOK (skipped=1)\n",
                "deployed\n"))
        .noneMatch(RunnerSummary::showsNoPass);
  }
}
