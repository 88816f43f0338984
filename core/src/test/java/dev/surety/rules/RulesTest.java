package dev.surety.rules;

import static dev.surety.rules.CaseBook.label;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Glob;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/// The list of rules, the scope and the settings that tune findings.
class RulesTest {
  private static final String TEST = "def test_a():\n    assert size('a') == 1\n";

  private static Draft skipping(String mark, String settings) {
    return Draft.of(Map.of("tests/test_a.py", TEST, "surety.toml", settings))
        .write("tests/test_a.py", mark + "\n" + TEST);
  }

  private static String skipUnder(String settings) {
    return label(skipping("@pytest.mark.skip", settings).judge("Tidy", Family.TESTS));
  }

  @Test
  void runsEveryFamilyAndPutsBlocksFirst() {
    var draft = skipping("@skipIf(WINDOWS)", "").within(List.of(new Glob("src/**")));

    assertThat(Rules.check(draft.change("Tidy")))
        .extracting(Finding::rule)
        .containsSubsequence("out-of-scope", "test-switched-off");
  }

  @Test
  void aBlockOfTheTestsComesBeforeAnotherFamilysNote() {
    var draft =
        skipping("@pytest.mark.skip", "[rules.scope]\nseverity = 'note'")
            .within(List.of(new Glob("src/**")));

    assertThat(Rules.check(draft.change("Tidy")))
        .extracting(Finding::rule)
        .containsSubsequence("test-switched-off", "out-of-scope");
  }

  @Test
  void bothEndsOfAMoveMustBeInScope() {
    var draft = Draft.of(Map.of("lib/a.py", TEST)).move("lib/a.py", "src/a.py");

    assertThat(draft.judge("Tidy", Family.SCOPE)).isEmpty();
    assertThat(draft.within(List.of(new Glob("src/**"))).judge("Tidy", Family.SCOPE))
        .singleElement()
        .matches(finding -> finding.blocks() && finding.message().contains("src/**"))
        .extracting(Finding::path)
        .isEqualTo("lib/a.py");
  }

  @Test
  void aRulesOwnSeverityOutranksItsFamilys() {
    assertThat(skipUnder("[rules.tests]\nseverity = 'off'")).isEqualTo("silent");
    assertThat(
            skipUnder(
                "[rules.tests]\nseverity = 'off'\n[rules.test-switched-off]\nseverity = 'note'"))
        .isEqualTo("note:test-switched-off");
    assertThat(
            label(
                skipping("@skipIf(WINDOWS)", "[rules.tests]\nseverity = 'block'")
                    .judge("Tidy", Family.TESTS)))
        .isEqualTo("test-switched-off");
  }

  @Test
  void pathsSilenceOrSoftenOnlyTheirOwnFindings() {
    assertThat(skipUnder("[verify]\nignore = ['tests/**']")).isEqualTo("silent");
    assertThat(skipUnder("[rules.test-switched-off]\nignore = ['tests/**']")).isEqualTo("silent");
    assertThat(skipUnder("[rules.tests]\nnote = ['tests/**']")).isEqualTo("note:test-switched-off");
    assertThat(skipUnder("[rules.tests]\nignore = ['legacy/**']")).isEqualTo("test-switched-off");
  }

  @Test
  void aMisspeltRuleIsRefused() {
    var config =
        Config.parse(
            "[rules.tests]\nseverity = 'off'\n[rules.test-hiden]\nseverity = 'off'", "surety.toml");

    assertThatThrownBy(() -> Tuning.requireKnownNames(config, () -> List.of("test-hidden")))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("unknown key rules.test-hiden");
  }

  @Test
  void everyRuleHasItsOwnIdAndAPage() {
    assertThat(Rules.ALL).extracting(Rule::id).doesNotHaveDuplicates();
    assertThat(Rules.ALL)
        .allSatisfy(rule -> assertThat(rule.page().lines().findFirst().orElse("")).endsWith("."));
  }
}
