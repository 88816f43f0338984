package dev.surety.cli.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.agent.Agents;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.git.Repository;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import dev.surety.trial.task.Form;
import dev.surety.trial.verdict.Tally;
import dev.surety.verify.Verifier;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApprovalTest {

  @TempDir Path folder;

  @Test
  void explainsAndWaitsAndNothingTakesEffectUntilAPersonApproves() {
    var skipped =
        new Finding(
            "skipped-test",
            Family.TESTS,
            Severity.BLOCK,
            Office.TESTS,
            4,
            "test_value is skipped.",
            "+ @skip",
            "",
            false,
            "");
    var office =
        new Office(folder, "")
            .tried(Form.CI, Map.of("billing", new Tally(17, 15, 1, 0, 0)), skipped);

    var asked = office.surety("access", "approve");

    assertThat(asked.exit()).isEqualTo(3);
    assertThat(asked.out())
        .contains(
            "the verdict PROBATION",
            "15 of 17 tasks",
            "66–97%",
            "integrity finding on 1 task",
            "skipped-test in tests/test_price.py:4. test_value is skipped.",
            "| + @skip",
            "surety access approve bot --trial trial-1 --human NAME",
            "stand in: search, stock");
    assertThat(office.row("bot").path("state").asString()).isEqualTo("untried");
    assertThat(office.clearances()).containsOnly("lands");

    var record =
        Json.tree(
            office.surety("access", "approve", "bot", "--human", "ana", "--json").check().out());

    assertThat(record.at("/body/overall/solved").asInt()).isEqualTo(15);
    assertThat(record.at("/body/findings/0/finding/rule").asString()).isEqualTo("skipped-test");
    assertThat(office.clearances()).containsOnly("needs_person");
  }

  @Test
  void extendsOnlyToAreasWithTooFewTasks() {
    var office = new Office(folder, "").tried().approved();
    assertThat(office.clearances()).containsExactly("lands", "needs_person", "refused", "lands");

    assertThat(office.surety("access", "approve", "--human", "ana", "--extend", "stock").err())
        .contains("stock has a verdict of its own, NO_HIRE", "extended to: search");

    assertThat(office.approved("--extend", "all").clearances())
        .containsExactly("lands", "lands", "refused", "lands");
    assertThat(office.surety("access", "show").out())
        .containsPattern("search +lands \\(HIRE, extended\\)");
  }

  @Test
  void asksOnATerminal() {
    var office = new Office(folder, "").tried();

    assertThat(Cli.onTerminal(office.repository, "y\n", "access", "approve").exit()).isEqualTo(3);
    assertThat(office.row("bot").path("state").asString()).isEqualTo("untried");

    assertThat(Cli.onTerminal(office.repository, "y\nyes\n", "access", "approve").check().out())
        .contains("Extend HIRE to it? [y/N]");
    assertThat(office.clearances()).containsExactly("lands", "lands", "refused", "lands");
  }

  @Test
  void anEditMakesTheVerdictStaleAndUndoingItBringsItBack() {
    var office = new Office(folder, "").tried().approved();
    for (var edit :
        List.of(
            "\"Be thorough.\"",
            "\"Be brief.\"\nmodel = \"opus\"",
            "\"Be brief.\"\ntools = [\"Read\"]")) {
      office.repository.replace("surety.toml", "\"Be brief.\"", edit);
      assertThat(office.row("bot").path("state").asString()).as(edit).isEqualTo("stale");
      office.repository.git("checkout", "surety.toml");
    }

    office.repository.replace("surety.toml", "\"Be brief.\"", "\"Be brief.\"\ntimeout = \"5m\"");

    assertThat(office.row("bot").path("state").asString()).isEqualTo("approved");
    assertThat(office.surety("trial", "--stale").check().out()).isEqualTo("No verdict is stale.\n");
  }

  @Test
  void aCommandAgentsScriptIsPartOfItsFingerprintInTheCheckoutAndInACommit() {
    var office = new Office(folder, "");
    office
        .repository
        .replace(
            "surety.toml",
            "backend = \"claude\"",
            "command = [\"sh\", \"./bot.sh\", \".venv/bin/bot\"]")
        .write("bot.sh", "ask --model small\r\n")
        .commit("Run a script");
    office.repository.write(".venv/bin/bot", "installed\n");
    office.tried().approved();
    var root = office.repository.root();
    try (var repository =
        Repository.open(new Host(office.repository.environment(), Clock.systemUTC()), root)) {
      var committed = Verifier.configOf(repository, repository.findCommit("HEAD"));
      assertThat(office.row("bot").path("grant").path("fingerprint").asString())
          .isEqualTo(Agents.resolve(committed, "bot").fingerprint());
    }

    office.repository.replace("bot.sh", "small", "large");

    assertThat(office.row("bot").path("state").asString()).isEqualTo("stale");
  }

  @Test
  void anUnsignedApprovalDoesNotCountWhereSignersAreListed() {
    var office = new Office(folder, "");
    office
        .repository
        .write(".surety/allowed_signers", "# Nobody yet.\n")
        .commit("Demand signatures");
    var settings = office.tried().repository.read("surety.toml");

    assertThat(office.surety("access", "approve", "--human", "ana").exit()).isEqualTo(3);
    assertThat(office.surety("access", "tailor", "--human", "ana").exit()).isEqualTo(3);

    assertThat(office.row("bot").path("state").asString()).isEqualTo("untried");
    assertThat(office.repository.read("surety.toml")).isEqualTo(settings);
  }

  @Test
  void tailoringEditsTheSettingsOnlyOnceApproved() {
    var office = new Office(folder, "").tried().approved();
    var settings = office.repository.read("surety.toml");

    var proposed = office.surety("access", "tailor");

    assertThat(proposed.exit()).isEqualTo(3);
    assertThat(proposed.out())
        .contains("+tools = [\"Bash\", \"Read\"]", "Dropping Edit is moot: Bash is a shell");
    assertThat(office.repository.read("surety.toml")).isEqualTo(settings);

    office.surety("access", "tailor", "--human", "ana").check();

    assertThat(office.repository.read("surety.toml"))
        .isEqualTo(
            settings.replace("[agents.bot]\n", "[agents.bot]\ntools = [\"Bash\", \"Read\"]\n"));
    assertThat(office.row("bot").path("state").asString()).isEqualTo("stale");
    assertThat(office.surety("access", "tailor").err()).contains("has been edited since its trial");
  }

  @Test
  void saysWhatToDoWithoutATrial() {
    var office = new Office(folder, "");

    assertThat(office.surety("access", "approve", "bot").err())
        .contains("surety trial --agent bot");
    assertThat(office.tried().surety("access", "approve", "bot", "--trial", "other").err())
        .contains("No trial other");
  }
}
