package dev.surety.cli.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.agent.Role;
import dev.surety.agent.Run;
import dev.surety.agent.Runs;
import dev.surety.testkit.Tools;
import dev.surety.trial.task.Form;
import dev.surety.trial.verdict.Tally;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkAccessTest {
  static final String ACCEPT = "echo '{\"verdict\": \"accept\", \"findings\": []}'";

  private static final String BUILD =
      "command = ['sh', '-c', '''eval \"$(sed -n 's/^do: //p')\"''']";

  @TempDir Path folder;

  @Test
  void aChangeInARefusedAreaGoesToAnotherBuilder() {
    var office = office().tried().approved();
    office.ticket("src/stock/shelf.py");

    office.surety("work").check();

    assertThat(office.landed()).contains("src/stock/shelf.py");
    assertThat(builders(office)).containsExactlyInAnyOrder("bot", "spare");
    assertThat(office.repository.git("log", "-1", "--format=%an", "surety/landed"))
        .contains("spare");
  }

  @Test
  void anAgentHiredNowhereIsNotEvenStarted() {
    var office = office().tried(Form.CI, Map.of("billing", new Tally(9, 0, 0, 0, 0))).approved();
    office.ticket("src/search/index.py");

    office.surety("work").check();

    assertThat(builders(office)).containsExactly("spare");
  }

  @Test
  void aStaleAgentsChangeWaitsForAPerson() {
    var office = office().tried().approved();
    office.repository.replace("surety.toml", "Be brief.", "Be thorough.");
    var ticket = office.ticket("src/billing/tax.py");

    office.surety("work").exits(3);
    assertThat(office.landed()).doesNotContain("src/billing/tax.py");
    assertThat(office.json("ticket", "show", ticket).toString()).contains("is stale");

    office.surety("approve", ticket, "--human", "ana").check();
    office.surety("work").check();
    assertThat(office.landed()).contains("src/billing/tax.py");
  }

  private Office office() {
    Tools.require("bwrap");
    var office =
        new Office(
            folder,
            """
            [agents.spare]
            %s
            [agents.judge]
            command = ['sh', '-c', '''%s ''']
            [roles]
            builder = "bot"
            guardian = "judge"
            [test]
            command = "test -f tool.py"
            """
                .formatted(BUILD, ACCEPT));
    office
        .repository
        .replace("surety.toml", "backend = \"claude\"", BUILD)
        .commit("Script the agent", Duration.ofDays(80));
    return office;
  }

  private static List<String> builders(Office office) {
    try (var store = office.store()) {
      return new Runs(store)
          .list(Runs.Filter.ALL.role(Role.BUILDER)).stream().map(Run::agent).toList();
    }
  }
}
