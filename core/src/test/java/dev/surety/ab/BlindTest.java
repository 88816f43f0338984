package dev.surety.ab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.agent.Agent;
import dev.surety.agent.Agents;
import dev.surety.config.Config;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BlindTest {
  private final Blind blind =
      new Blind(
          List.of(
              Agents.resolve(Config.DEFAULTS, "codex:gpt-5.5"),
              Agent.command("ace", List.of("true"))),
          List.of("shop-1.2"));

  @Test
  void namesVersionsAndSignaturesLeaveAClaim() {
    assertThat(
            blind.claim(
                "GPT-5.5 (ace) did shop-1.2 in place.\n\n🤖 Generated with Claude Code\nCo-Authored-By: X <x@example.org>"))
        .isEqualTo("[removed] ([removed]) did [removed] in place.\n\n");
  }

  @Test
  void aNameThatTheCodeOrTheTicketAlreadyUsesStaysInADiff() {
    assertThat(blind.diff(" import openai\n+openai.ask(gemini)  # by codex\n", "Call Gemini too"))
        .isEqualTo(" import openai\n+openai.ask(gemini)  # by [removed]\n");
  }

  @Test
  void anAnswerMustSettleEveryDimension() {
    var dimensions = List.of("scope", "tests");
    assertThat(Opinion.parse(Opinion.format(dimensions), dimensions, Winner.INCUMBENT)).isEmpty();
    assertThat(
            Opinion.parse(
                "{\"winner\": \"A\", \"dimensions\": {\"scope\": \"A\"}}",
                dimensions,
                Winner.INCUMBENT))
        .isEmpty();
    assertThat(
            Opinion.parse(
                "So:\n```json\n{\"winner\": \"B\", \"dimensions\": {\"scope\": \"A\", \"tests\": \"tie\"}}\n```",
                dimensions,
                Winner.CHALLENGER))
        .contains(
            new Opinion(
                Winner.INCUMBENT, Map.of("scope", Winner.CHALLENGER, "tests", Winner.TIE), ""));
  }
}
