package dev.surety.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.trial.grade.Grade;
import dev.surety.trial.verdict.Tally;
import java.util.List;
import org.junit.jupiter.api.Test;

class PerformanceTest {
  private static RunResult run(String commit, boolean solved) {
    return new RunResult(
        commit,
        "a",
        1,
        new Grade(
            solved, null, solved, "", List.of(), List.of(), Grade.Suite.WHOLE, false, false, null),
        null,
        null);
  }

  @Test
  void aTaskIsSolvedOnlyIfEveryRepeatSolvesItAndAFaultLeavesItOut() {
    var fault = new RunResult("c", "a", 2, Grade.ofFault("No room", List.of()), null, null);
    var runs =
        List.of(
            run("a", true),
            run("a", true),
            run("b", true),
            run("b", false),
            run("c", false),
            fault);
    assertThat(Performance.tally(runs, 2)).isEqualTo(new Tally(2, 1, 0, 0, 0));
  }
}
