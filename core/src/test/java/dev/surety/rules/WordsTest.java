package dev.surety.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WordsTest {
  @Test
  void proseMeetsTheCodeThatItDescribes() {
    assertThat(
            Words.common(
                Words.of("Fixed the retries of stopped uploads"),
                Words.of(List.of("fix(maxRetry)", "stop_upload"))))
        .containsExactlyInAnyOrder("retr", "stop", "upload");
  }

  @Test
  void splitsIdentifiersAtCaseChangesAndDigits() {
    assertThat(Words.of("parseHTTPHeader utf8name 404 id getURL"))
        .containsExactlyInAnyOrder("pars", "http", "header", "utf", "nam", "url");
  }

  @Test
  void keepsShortWordsWholeAndCutsLongOnes() {
    assertThat(Words.of("key keys egg pass configuration"))
        .containsExactlyInAnyOrder("key", "egg", "pas", "config");
  }

  @Test
  void tokensKeepNamesWholeAndSignsApart() {
    assertThat(Words.tokens("max_n  +=f(10)"))
        .containsExactly("max_n", "+", "=", "f", "(", "10", ")");
    assertThat(Words.names("max_n += größe")).containsExactly("max_n", "größe");
  }
}
