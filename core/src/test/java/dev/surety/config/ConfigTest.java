package dev.surety.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.UserError;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
  @Test
  void readsAFileSavedOnWindows() {
    var config =
        Config.parse(
            "\uFEFF[verify]\r\nrecent = '3d'\r\n[rules.revert]\r\nignore = 'gen/**'\r\n",
            "surety.toml");
    assertThat(config.get(VerifySettings.RECENT)).isEqualTo(Duration.ofDays(3));
    assertThat(config.get(VerifySettings.RULE_IGNORE, "revert"))
        .singleElement()
        .matches(glob -> glob.matches("gen/a/b.py"));
    assertThat(config.get(VerifySettings.SEVERITY, "tests")).isEqualTo("default");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          verify.recnt = 1            | unknown key verify.recnt | Did you mean verify.recent?
          [verfy]                     | unknown key verfy        | Did you mean verify?
          verify.recent = 14          | verify.recent            | "14d"
          rules.ci.severity = "loud"  | rules.ci.severity        | block, note, off
          verify = 3                  | verify must be a table   | [verify]
          verify.recent =             | line 1                   | TOML
          """)
  void namesTheMistakeAndTheNextStep(String toml, String message, String hint) {
    assertThatThrownBy(() -> Config.parse(toml, "surety.toml"))
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(UserError.class, error -> assertThat(error.hint()).contains(hint));
  }
}
