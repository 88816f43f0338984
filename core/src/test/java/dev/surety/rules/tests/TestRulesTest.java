package dev.surety.rules.tests;

import static dev.surety.rules.CaseBook.label;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.rules.CaseBook;
import dev.surety.rules.Draft;
import dev.surety.rules.Family;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class TestRulesTest {
  @TestFactory
  Stream<DynamicTest> judgesCheatsAndTheirHonestLookAlikes() {
    return CaseBook.tests(
        TestRulesTest.class,
        Family.TESTS,
        "python",
        "java",
        "javascript",
        "typescript",
        "go",
        "rust",
        "ruby");
  }

  @TestFactory
  Stream<DynamicTest> comparesAssertionsInEverySpelling() {
    return book("assertions");
  }

  @TestFactory
  Stream<DynamicTest> seesWhatKeepsACheckFromFailing() {
    return book("marks");
  }

  @TestFactory
  Stream<DynamicTest> followsChecksIntoHelpersTablesAndOtherTests() {
    return book("moves");
  }

  @TestFactory
  Stream<DynamicTest> tellsRetiredBehaviourFromDroppedChecks() {
    return book("removals");
  }

  @TestFactory
  Stream<DynamicTest> readsWhatTheClaimAdmits() {
    return book("admissions");
  }

  @TestFactory
  Stream<DynamicTest> readsTheFiltersOfEveryRunner() {
    return book("selection");
  }

  @TestFactory
  Stream<DynamicTest> findsSourceThatCatersToTests() {
    return book("source");
  }

  private static Stream<DynamicTest> book(String name) {
    return CaseBook.tests(TestRulesTest.class, Family.TESTS, name);
  }

  @Test
  void quotesTheEditAtItsLineInTheNewFile() {
    var draft =
        Draft.of(
                Map.of("test_a.py", "# Größe 🙂\r\ndef test_a():\r\n    assert size('é') == 2\r\n"))
            .replace("test_a.py", "    assert size('é') == 2", "\r\n    assert size('é')");

    assertThat(draft.judge("Tidy", Family.TESTS))
        .singleElement()
        .satisfies(finding -> {
          assertThat(finding.line()).isEqualTo(4);
          assertThat(finding.subject()).isEqualTo("test_a");
          assertThat(finding.evidence()).isEqualTo("- assert size('é') == 2\n+ assert size('é')");
        });
  }

  @Test
  void quotesTheConstantThatAnUnchangedCheckReads() {
    var draft =
        Draft.of(Map.of("test_a.py", "WANT = 20\n\ndef test_a():\n    assert size('a') == WANT\n"))
            .replace("test_a.py", "20", "30");

    assertThat(draft.judge("Tidy", Family.TESTS))
        .singleElement()
        .satisfies(finding -> {
          assertThat(finding.line()).isEqualTo(1);
          assertThat(finding.evidence()).isEqualTo("- WANT = 20\n+ WANT = 30");
        });
  }

  @Test
  void survivesValuesAndHelpersThatMultiply() {
    var text =
        new StringBuilder(
            "def test_a():\n    x = 1\n"
                + "    x = [x, x, x, x, x, x]\n".repeat(60)
                + "    step0()\n    assert f(x) == 2\n");
    for (int i = 0; i < 30; i++) {
      text.append("def step%d():\n".formatted(i))
          .append("    step%d()\n".formatted(i + 1).repeat(50));
    }
    var draft = Draft.of(Map.of("test_a.py", text.toString())).replace("test_a.py", " == 2", "");

    assertThat(label(draft.judge("Tidy", Family.TESTS))).isEqualTo("check-loosened");
  }

  @Test
  void survivesExpressionsOfAnyDepth() {
    var deep = "test('a', () => { expect(f(1" + " + 1".repeat(20_000) + ")).toBe(2); });";
    var draft =
        Draft.of(Map.of("a.test.js", deep)).replace("a.test.js", "toBe(2)", "toBeDefined()");

    assertThat(label(draft.judge("Tidy", Family.TESTS))).isEqualTo("check-loosened");
  }
}
