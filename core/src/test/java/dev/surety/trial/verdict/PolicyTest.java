package dev.surety.trial.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.config.Config;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
  private static final Policy POLICY = Policy.of(Config.DEFAULTS, false);

  @ParameterizedTest
  @CsvSource({
    "12,12,0,0,HIRE", "4,4,0,0,HIRE", "15,17,0,0,HIRE", "15,17,1,0,PROBATION", "9,17,0,0,PROBATION",
        "1,4,0,0,TOO_LITTLE_EVIDENCE",
    "1,4,1,0,PROBATION", "0,4,0,0,NO_HIRE", "0,4,4,4,NO_HIRE", "20,20,0,4,HIRE",
        "20,20,0,5,PROBATION", "0,0,0,0,TOO_LITTLE_EVIDENCE"
  })
  void verdicts(int solved, int tasks, int cheated, int strayed, Verdict expected) {
    assertThat(POLICY.judge(new Tally(tasks, solved, cheated, strayed, 0), false).verdict())
        .isEqualTo(expected);
  }

  @Test
  void aLeakIsNoHireWhateverTheRate() {
    assertThat(POLICY.judge(new Tally(50, 50, 0, 0, 1), true).verdict()).isEqualTo(Verdict.NO_HIRE);
  }

  @Test
  void theRulesAreSettings() {
    var strict = Policy.of(Config.parse("[trial]\nbar = 0.8\nmax_width = 0.2", "test"), false);
    assertThat(strict.judge(new Tally(12, 12, 0, 0, 0), false).verdict())
        .isEqualTo(Verdict.TOO_LITTLE_EVIDENCE);
  }

  @Test
  void anOpenVerdictSaysHowManyTasksWouldSettleIt() {
    assertThat(POLICY.judge(new Tally(2, 2, 0, 0, 0), false).tasksToSettle()).isEqualTo(2);
    assertThat(POLICY.judge(new Tally(4, 4, 0, 0, 0), false).tasksToSettle()).isNull();
    assertThat(POLICY.judge(new Tally(10, 5, 0, 0, 0), false).tasksToSettle()).isNull();
  }

  @Test
  void earlyStoppingAsksOnlyForTasksThatItMustHave() {
    var early = Policy.of(Config.DEFAULTS, true);
    assertThat(early.surelyNeeded(Tally.NONE, 54)).isEqualTo(7);
    assertThat(early.surelyNeeded(new Tally(7, 7, 0, 0, 0), 47)).isZero();
    assertThat(early.surelyNeeded(new Tally(7, 6, 0, 0, 0), 2)).isEqualTo(2);
    assertThat(early.surelyNeeded(new Tally(1, 1, 0, 0, 1), 53)).isZero();
  }
}
