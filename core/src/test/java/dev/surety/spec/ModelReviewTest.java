package dev.surety.spec;

import static dev.surety.spec.Samples.HASH;
import static dev.surety.spec.Samples.REPORT;
import static dev.surety.spec.Samples.SPEC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.agent.Agent;
import dev.surety.agent.AgentRunner;
import dev.surety.agent.Run;
import dev.surety.config.Config;
import dev.surety.ledger.Clone;
import dev.surety.ledger.Refusal;
import dev.surety.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Reviews by models: their reports, and the runs of agents.
class ModelReviewTest {
  @Test
  void aReportGivesItsVerdictAndModel() {
    var other =
        REPORT.replace("adversarial", "Plan").replace("ACCEPT", "BLOCK")
            + "Model: GPT-5\nStage: plan";

    assertThat(ModelReport.read(REPORT, "adversarial", HASH))
        .isEqualTo(new ModelReport("accept", Optional.empty()));
    assertThat(ModelReport.read(other, "acceptance", HASH))
        .isEqualTo(new ModelReport("block", Optional.of("gpt-5")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          adversarial | acceptance                | stage is acceptance, not adversarial or plan
          adversarial | adversarial~Stage: plan   | stage is adversarial and plan
          Stage       | Step                      | stage is missing
          SHA-256: `  | SHA-256: `0               | but the spec's is
          Reviewed    | Read                      | hash is missing
          ACCEPT      | MAYBE                     | result is maybe
          ACCEPT      | ACCEPT~PLAN_RESULT: BLOCK | result is accept and block
          """)
  void aReportOfAnotherStageOrTextOrWithNoClearVerdictIsRefused(
      String old, String replacement, String message) {
    var report = REPORT.replace(old, replacement.replace('~', '\n'));

    assertThatThrownBy(() -> ModelReport.read(report, "adversarial", HASH))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "claude-opus-4, opus",
    "claude:sonnet, sonnet",
    "lab/Quokka-2, quokka",
    "42, unknown"
  })
  void versionsOfOneModelAreOneFamily(String model, String family) {
    assertThat(ModelReport.family(Config.DEFAULTS, model)).isEqualTo(family);
  }

  @Test
  void anAgentIsAskedItsRolesQuestionAndOnlyAFinishedRunWithAVerdictCounts(@TempDir Path folder) {
    var spec = Spec.parse(SPEC);
    try (var clone = Clone.in(folder);
        var runner =
            new AgentRunner(
                clone.repository().host(),
                Config.DEFAULTS,
                clone.store(),
                Sandbox.require(clone.repository().host(), true))) {
      BiFunction<String, String, Run> review =
          (role, script) ->
              AgentReview.run(
                  runner,
                  Agent.command("red", List.of("sh", "-c", script)),
                  clone.repository().emptyTree(),
                  spec,
                  role);

      var echo = review.apply("adversarial", "cat; echo PLAN_RESULT: BLOCK");
      var accepting =
          review.apply(
              "acceptance", "grep -q 'what was wanted' && echo '{\"verdict\": \"accept\"}'");
      var rejecting = review.apply("acceptance", "echo '{\"verdict\": \"reject\"}'");
      var failed =
          review.apply(
              "adversarial",
              "cat; echo PLAN_RESULT: ACCEPT; echo '{\"verdict\": \"accept\"}'; exit 1");

      assertThat(echo.claim()).contains("go wrong or get abused", SPEC);
      assertThat(AgentReview.verdictOnRecord(echo, spec, "adversarial")).isEqualTo("block");
      assertThatThrownBy(() -> AgentReview.verdict(echo)).hasMessageContaining("gave no verdict");
      assertThat(Stream.of(accepting, rejecting).map(AgentReview::verdict))
          .containsExactly("accept", "block");
      assertThatThrownBy(() -> AgentReview.verdict(failed)).hasMessageContaining("did not finish");
      assertThatThrownBy(() -> AgentReview.verdictOnRecord(failed, spec, "adversarial"))
          .hasMessageContaining("did not finish");
    }
  }
}
