package dev.surety.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.agent.Agent;
import dev.surety.store.Store;
import dev.surety.trial.Plan;
import dev.surety.trial.task.AnswerKey;
import dev.surety.trial.task.Form;
import dev.surety.trial.unit.Attempt;
import dev.surety.trial.unit.RunAgent;
import dev.surety.trial.unit.Spending;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SentRunsTest {
  private static final Plan PLAN =
      new Plan(
          List.of(),
          List.of(Form.CI),
          Duration.ofDays(1),
          Optional.empty(),
          1,
          false,
          true,
          Optional.of(10),
          Optional.of(5.0),
          Optional.empty());

  @Test
  void aClientThatComesBackHasOnlyWhatIsLeft(@TempDir Path folder) {
    try (var store = Store.open(folder)) {
      var sent = new SentRuns(store, "one");
      assertThat(sent.whatIsLeftOf(PLAN)).isEqualTo(PLAN);

      sent.sent(run(1));
      sent.sent(run(2));
      sent.returned(
          run(1), new Attempt(null, "No room", List.of(), "", List.of(), List.of(), ""), 1);
      sent.sent(run(1));
      assertThat(sent.underway()).containsExactly(run(2));
      var left = sent.whatIsLeftOf(PLAN);

      assertThat(left.maxRuns()).contains(8);
      assertThat(left.fresh()).isFalse();

      assertThat(sent.spending()).as("no cost is known yet").isEqualTo(Spending.NONE);
      assertThat(new SentRuns(store, "another").whatIsLeftOf(PLAN)).isEqualTo(PLAN);
    }
  }

  private static RunAgent run(int repeat) {
    var task = new AnswerKey("c", List.of(), List.of(), List.of(), false, "", List.of(), "", "");
    return new RunAgent("t", Agent.command("a", List.of("true")), "r", task, Form.CI, repeat, 2.5);
  }
}
