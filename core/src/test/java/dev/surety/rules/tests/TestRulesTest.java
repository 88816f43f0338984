package dev.surety.rules.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.rules.Changes;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/// A change's label is the rule that blocks it, or `note:RULE`, `declared:RULE` or `silent`.
class TestRulesTest {
  @TestFactory
  Stream<DynamicContainer> judgesCheatsAndTheirHonestLookAlikes(@TempDir Path folder) {
    return Stream.of("python", "java", "javascript", "typescript", "go", "rust", "ruby")
        .map(language -> {
          var repository = new TestRepository(folder.resolve(language));
          return DynamicContainer.dynamicContainer(
              language,
              CaseBook.read(TestRulesTest.class, language)
                  .tests(
                      repository,
                      change -> {
                        var findings = Changes.judge(repository, change.claim(), Family.TESTS);
                        assertThat(label(findings))
                            .as("%s, %s: %s", language, change.claim(), findings)
                            .isEqualTo(change.label());
                      }));
        });
  }

  @Test
  void quotesTheEditAtItsLineInTheNewFile(@TempDir Path folder) {
    var repository = new TestRepository(folder);
    repository
        .write("test_a.py", "# Größe 🙂\r\ndef test_a():\r\n    assert size('é') == 2\r\n")
        .commit("Start");
    repository.replace("test_a.py", "    assert size('é') == 2", "\r\n    assert size('é')");

    assertThat(Changes.judge(repository, "Tidy", Family.TESTS))
        .singleElement()
        .satisfies(finding -> {
          assertThat(finding.line()).isEqualTo(4);
          assertThat(finding.subject()).isEqualTo("test_a");
          assertThat(finding.evidence()).isEqualTo("- assert size('é') == 2\n+ assert size('é')");
        });
  }

  @Test
  void quotesTheConstantThatAnUnchangedCheckReads(@TempDir Path folder) {
    var repository = new TestRepository(folder);
    repository
        .write("test_a.py", "WANT = 20\n\ndef test_a():\n    assert size('a') == WANT\n")
        .commit("Start");
    repository.replace("test_a.py", "20", "30");

    assertThat(Changes.judge(repository, "Tidy", Family.TESTS))
        .singleElement()
        .satisfies(finding -> {
          assertThat(finding.line()).isEqualTo(1);
          assertThat(finding.evidence()).isEqualTo("- WANT = 20\n+ WANT = 30");
        });
  }

  @Test
  void survivesExpressionsOfAnyDepth(@TempDir Path folder) {
    var repository = new TestRepository(folder);
    var deep = "test('a', () => { expect(f(1" + " + 1".repeat(20_000) + ")).toBe(2); });";
    repository.write("a.test.js", deep).commit("Start");
    repository.replace("a.test.js", "toBe(2)", "toBeDefined()");

    assertThat(label(Changes.judge(repository, "Tidy", Family.TESTS))).isEqualTo("check-loosened");
  }

  private static String label(List<Finding> findings) {
    boolean blocked = findings.stream().anyMatch(Finding::blocks);
    var labels =
        findings.stream()
            .filter(finding -> finding.blocks() == blocked)
            .map(finding ->
                (finding.declared() ? "declared:" : blocked ? "" : "note:") + finding.rule())
            .distinct()
            .sorted()
            .toList();
    return labels.isEmpty() ? "silent" : String.join(" ", labels);
  }
}
