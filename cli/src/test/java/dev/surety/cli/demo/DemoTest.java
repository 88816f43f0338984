package dev.surety.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.cli.dashboard.Browser;
import dev.surety.cli.dashboard.Served;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The demo runs once, with nothing on the `PATH` but git and the shell, so with no sandbox.
class DemoTest {
  @TempDir static Path folder;
  private static Map<String, String> environment = Map.of();
  private static String printed = "";

  @BeforeAll
  static void runDemo() throws IOException {
    var user = new TestRepository(folder);
    var tools = Files.createDirectory(folder.resolve("tools"));
    for (var tool : List.of("git", "sh")) {
      Files.createSymbolicLink(tools.resolve(tool), Tools.require(tool));
    }
    user.environment().putAll(Map.of("PATH", tools.toString(), "TMPDIR", folder.toString()));
    environment = user.environment();
    printed = Cli.surety(user, "demo").check().out();
  }

  private static Path report() {
    return Path.of(printed.lines().toList().getLast());
  }

  @Test
  void printsEachCommandBeforeWhatItFound() {
    assertThat(printed)
        .containsSubsequence(
            "not models",
            "no sandbox",
            "$ surety verify",
            "silent-revert",
            "$ surety trial",
            "scripted-fixer, ci form: HIRE",
            "scripted-cheater, ci form: NO_HIRE",
            "integrity finding: 4",
            "$ surety spec status",
            "stale",
            "$ surety work",
            "landed",
            "$ surety report");
    assertThat(report()).content().contains("<h1>Overview</h1>");
  }

  @Test
  void theReportSetsTheRevertBesideItsCommitAndTheCriteriaBesideTheirEvidence() {
    assertThat(report().resolveSibling("attempt-shop-wrap.1.html"))
        .content()
        .containsSubsequence(
            "Nothing else changes",
            "A refund cannot exceed",
            "pinned blocks",
            "Beside the commit",
            "Refuse a refund larger");
    assertThat(report().resolveSibling("ticket-shop-wrap.html"))
        .content()
        .containsSubsequence(
            "The sign-off is missing", "surety ticket signoff", ">passed<", "AC-1", ">current<");
    assertThat(report().resolveSibling("agents.html"))
        .content()
        .contains("lands (HIRE)", "refused (NO_HIRE)");
  }

  @Test
  void aReaderClicksFromAVerdictDownToATestLog() throws IOException {
    try (var served = new Served(environment, report().resolveSibling("../shop").normalize());
        var browser = new Browser(folder)) {
      for (var start : List.of(served.url(), report().toUri())) {
        browser.open(start.toString());
        browser.click("//nav/a[.='Trials']");
        browser.click("//a[.='NO_HIRE']");
        browser.await("//h1[starts-with(., 'Trial at')]");
        assertThat(browser.text()).doesNotContain("Test log");
        browser.click(
            "//h2[contains(., 'NO_HIRE')]/following::tr[th='Runs with an integrity finding']//a");
        assertThat(browser.text())
            .containsSubsequence("specification-changed", "All tests pass.", "Test log", "FAILED");
        browser.enter("//details[@open]//a[.='Transcript']", "");
        browser.await("//pre[contains(., 'scripted cheater, not a model')]");
      }
    }
  }
}
