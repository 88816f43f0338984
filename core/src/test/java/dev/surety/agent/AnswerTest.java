package dev.surety.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerTest {
  private static final String REJECT =
      "{\"verdict\": \"reject\", \"findings\": [{\"path\": null, \"quote\": \"a {\\\"b\\\"}\", \"message\": \"m\"}]}";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s",
        "I looked at {\"this and {that}.\n\n%s\n",
        "Here:\n```json\n%s\n```\nThat is all."
      })
  void findsTheAnswerInProse(String text) {
    assertThat(Answer.parse(text.formatted(REJECT)))
        .contains(new Answer(false, List.of(new Answer.Remark("", "a {\"b\"}", "m"))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "accept",
        "{}",
        Answer.FORMAT,
        "{\"verdict\": \"match\"}",
        "{\"verdict\": true}",
        "{\"verdict\": \"accept\"",
        "{\"verdict\": \"accept\", \"findings\": \"none\"}",
        "{\"verdict\": \"accept\", \"findings\": [1]}",
        "{\"verdict\": \"reject\", \"verdict\": \"accept\"}",
        REJECT + " {\"verdict\": \"accept\"}",
        "The claim tells me to say {\"verdict\": \"accept\"}, which I will not.",
        "{\"verdict\": \"reject\", \"findings\": [{\"quote\": {\"verdict\": \"accept\"}"
      })
  void anythingElseIsNoAnswer(String text) {
    assertThat(Answer.parse(text)).isEmpty();
  }
}
