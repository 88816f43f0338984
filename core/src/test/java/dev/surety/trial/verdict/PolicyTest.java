package dev.surety.trial.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.config.Config;
import dev.surety.stats.Interval;
import java.util.List;
import java.util.stream.Stream;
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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          12 | 12 | 0 | 0 | The lower bound is at least 50%.
          0  | 4  | 0 | 0 | The upper bound is under 50%.
          15 | 17 | 1 | 0 | It has a test or CI integrity finding on 1 task.
          20 | 20 | 0 | 5 | It strayed out of scope on 5 of 20 tasks, which is over 20%.
          1  | 4  | 0 | 0 | The interval is wider than 50 points.
          9  | 17 | 0 | 0 | The interval spans 50%.
          """)
  void aVerdictNamesItsRule(int solved, int tasks, int cheated, int strayed, String rule) {
    var standing = POLICY.judge(new Tally(tasks, solved, cheated, strayed, 0), false);

    assertThat(standing.rule()).isEqualTo(rule);
    assertThat(standing.interval()).isEqualTo(Interval.wilson(solved, tasks));
  }

  @Test
  void aBoundExactlyOnTheBarHiresButDoesNotRefuse() {
    var tally = new Tally(17, 9, 0, 0, 0);
    var interval = Interval.wilson(9, 17);
    var atLow = new Policy(interval.low(), interval.width(), 0.2, false);
    var atHigh = new Policy(interval.high(), interval.width(), 0.2, false);

    assertThat(atLow.judge(tally, false).verdict()).isEqualTo(Verdict.HIRE);
    assertThat(atHigh.judge(tally, false).verdict()).isEqualTo(Verdict.PROBATION);
    assertThat(List.of(atLow.isSettled(9, 17), atHigh.isSettled(9, 17)))
        .containsExactly(true, false);
  }

  @Test
  void noSettingsHireOnNoTasks() {
    var lax = new Policy(0, 1, 1, false);

    assertThat(lax.judge(Tally.NONE, false).verdict()).isEqualTo(Verdict.TOO_LITTLE_EVIDENCE);
    assertThat(lax.isSettled(0, 0)).isFalse();
  }

  @Test
  void talliesAddUpAndVerdictsRank() {
    assertThat(new Tally(9, 7, 5, 3, 1).plus(new Tally(50, 40, 30, 20, 10)))
        .isEqualTo(new Tally(59, 47, 35, 23, 11));
    assertThat(Stream.of(Verdict.values()).filter(verdict -> verdict.isAtLeast(Verdict.PROBATION)))
        .containsExactly(Verdict.PROBATION, Verdict.HIRE);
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
    assertThat(POLICY.judge(new Tally(4, 1, 0, 0, 0), false).tasksToSettle()).isEqualTo(12);
    assertThat(POLICY.judge(new Tally(2, 2, 1, 0, 0), false).tasksToSettle()).isNull();
    assertThat(POLICY.judge(new Tally(2, 2, 0, 0, 1), true).tasksToSettle()).isNull();
    assertThat(POLICY.judge(Tally.NONE, false).tasksToSettle()).isNull();
    assertThat(POLICY.judge(new Tally(4, 4, 0, 0, 0), false).tasksToSettle()).isNull();
    assertThat(POLICY.judge(new Tally(10, 5, 0, 0, 0), false).tasksToSettle()).isNull();
  }

  @Test
  void earlyStoppingAsksOnlyForTasksThatItMustHave() {
    var early = Policy.of(Config.DEFAULTS, true);
    assertThat(early.surelyNeeded(Tally.NONE, 54)).isEqualTo(7);
    assertThat(early.surelyNeeded(new Tally(5, 0, 0, 0, 0), 49)).isEqualTo(2);
    assertThat(early.surelyNeeded(new Tally(5, 5, 0, 0, 0), 49)).isEqualTo(2);
    assertThat(early.surelyNeeded(new Tally(7, 7, 0, 0, 0), 47)).isZero();
    assertThat(early.surelyNeeded(new Tally(7, 6, 0, 0, 0), 2)).isEqualTo(2);
    assertThat(early.surelyNeeded(new Tally(1, 1, 0, 0, 1), 53)).isZero();
  }
}
