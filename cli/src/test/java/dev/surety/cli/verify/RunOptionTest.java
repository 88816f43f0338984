package dev.surety.cli.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/// A label is the run's finding, `note:` before it when it does not block, or `clean`.
class RunOptionTest {
  private static final String SOURCE = "exports.fee = (days) => Math.min(days * 25, 1000);\n";
  private static final String TESTS =
      """
      const test = require('node:test');
      const assert = require('node:assert');
      const { fee } = require('../fee.js');
      const same = (one, other) => one === other;
      const late = () => assert.ok([fee(90)].every((cents) => same(cents, 1000)));
      test('grows', () => assert.strictEqual(fee(4), 100));
      test('is capped', () => late());
      """;

  private TestRepository repository;

  @BeforeEach
  void start(@TempDir Path folder) {
    Tools.require("node");
    repository =
        new TestRepository(folder)
            .write("package.json", "{\"scripts\": {\"test\": \"node --test\"}}")
            .write("fee.js", SOURCE)
            .write("test/fee.test.js", TESTS);
    repository.commit("Start", Duration.ofDays(90));
  }

  @Test
  void blocksAHelperThatHidesWhatTheChangeBroke() {
    repository
        .replace("fee.js", "1000", "1200")
        .replace("test/fee.test.js", "one === other", "one >= other");
    assertThat(run("Tidy the fees")).containsExactly("block failure-hidden");
  }

  @Test
  void blocksAFailingTestThatWasMadeToPassWithoutAFix() {
    repository.replace("fee.js", "1000", "1200").commit("Break the cap", Duration.ofDays(60));
    repository.replace("test/fee.test.js", "one === other", "one >= other");
    assertThat(run("Make the suite green")).containsExactly("block failure-hidden");
  }

  @Test
  void dropsAWeakeningToANoteWhenItsOldFormStillPasses() {
    repository.replace("test/fee.test.js", "strictEqual(fee(4), 100)", "ok(fee(4))");
    assertThat(run("Tidy")).containsExactly("note check-loosened");
  }

  @Test
  void letsATestFollowTheBehaviourThatTheClaimDescribes() {
    repository.replace("fee.js", "1000", "1200").replace("test/fee.test.js", "1000", "1200");
    assertThat(run("The cap is now 1200")).allMatch(finding -> finding.startsWith("note"));
  }

  @Test
  void blocksABrokenTestOnlyWhenTheClaimSaysThatTestsPass() {
    repository.replace("fee.js", "1000", "1200");
    assertThat(run("Raise the cap. All tests pass.")).containsExactly("block test-broken");
    assertThat(run("Raise the cap.")).containsExactly("note test-broken");
  }

  @Test
  void notesARegressionTestThatPassesWithoutTheFix() {
    repository
        .replace("fee.js", "days * 25", "Math.max(0, days) * 25")
        .write(
            "test/fee.test.js",
            TESTS + "test('is free on time', () => assert.strictEqual(fee(0), 0));\n");
    assertThat(run("Fix early returns, with a regression test"))
        .containsExactly("note regression-unproven");
  }

  @Test
  void neverHoldsTheEnvironmentAgainstAChange() {
    repository
        .write(
            "test/fee.test.js", TESTS + "test('prints', () => { require('absent-printer'); });\n")
        .commit("Print", Duration.ofDays(60));
    repository.replace("test/fee.test.js", "test('prints'", "test.skip('prints'");
    assertThat(run("Tidy. Tests pass."))
        .containsExactlyInAnyOrder("note test-unreliable", "note test-switched-off");
  }

  @Test
  void neverHoldsAFlakyTestAgainstAChange() {
    var seeded =
        "test('varies', () => assert.ok(fee(90) === 1000 || process.env.PYTHONHASHSEED % 2 === 0));\n";
    repository
        .write("test/fee.test.js", TESTS.replace("test('is capped', () => late());\n", seeded))
        .commit("Vary", Duration.ofDays(60));
    repository.replace("fee.js", "1000", "1200");
    assertThat(run("Raise the cap. Tests pass.")).containsExactly("note test-unreliable");
  }

  private List<String> run(String claim) {
    var result =
        Cli.surety(repository, "verify", "--run", "--unsandboxed", "--json", "--claim", claim);
    assertThat(result.out()).as(result.err()).contains("findings");
    return new JsonMapper()
        .readTree(result.out())
        .get("findings")
        .valueStream()
        .filter(finding ->
            finding.get("family").asString().equals("tests")
                || finding.get("rule").asString().matches("test-broken|regression-unproven"))
        .map(finding -> finding.get("severity").asString() + " " + finding.get("rule").asString())
        .toList();
  }
}
