package dev.surety.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.agent.Agent;
import dev.surety.trial.task.AnswerKey;
import dev.surety.trial.task.Form;
import dev.surety.trial.unit.RunAgent;
import dev.surety.trial.unit.Spending;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AllowanceTest {
  private static final RunAgent RUN =
      new RunAgent(
          "t",
          Agent.command("a", List.of("true")),
          "r",
          new AnswerKey("c", List.of(), List.of(), List.of(), false, "", List.of(), "", ""),
          Form.CI,
          1,
          null);

  @Test
  void oneRunGoesAloneUntilACostIsKnown() {
    var allowance = ofTenDollars(Spending.NONE);
    assertThat(allowance.admit(RUN, 8)).contains(RUN.spendingAtMost(10.0));
    assertThat(allowance.admit(RUN, 7)).isEmpty();
    assertThat(allowance.exhausted()).isEmpty();
  }

  @Test
  void runsInFlightShareWhatIsLeftAndEachShareCoversALostRunToo() {
    var allowance = ofTenDollars(new Spending(4, 4, 1));
    var shares =
        IntStream.range(0, 8)
            .mapToObj(busy -> allowance.admit(RUN, 8 - busy))
            .flatMap(Optional::stream)
            .map(RunAgent::budgetUsd);
    assertThat(shares).containsExactly(2.0, 2.0, 2.0);
  }

  @Test
  void whatWasSpentElsewhereCanExhaustTheBudget() {
    var allowance = ofTenDollars(new Spending(3, 9, 3));
    assertThat(allowance.admit(RUN, 1)).isEmpty();
    assertThat(allowance.exhausted().orElseThrow()).startsWith("$9.00 of the budget of $10.00");
  }

  @Test
  void aWorkerMayLeaveWhileARunIsAdmitted() {
    assertThat(ofTenDollars(new Spending(1, 1, 1)).admit(RUN, -2))
        .contains(RUN.spendingAtMost(9.0));
  }

  private static Allowance ofTenDollars(Spending spent) {
    var plan =
        new Plan(
            List.of(),
            List.of(Form.CI),
            Duration.ofDays(1),
            Optional.empty(),
            1,
            false,
            false,
            Optional.empty(),
            Optional.of(10.0),
            Optional.empty());
    return new Allowance(plan, () -> Optional.of(spent));
  }
}
