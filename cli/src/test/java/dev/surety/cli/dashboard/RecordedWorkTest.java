package dev.surety.cli.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.cli.work.Team;
import dev.surety.forge.MergeMethod;
import dev.surety.gate.Decision;
import dev.surety.gate.Outcome;
import dev.surety.gate.Reason;
import dev.surety.git.Repository;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The pages about what agents, the canary and the gate have left behind.
class RecordedWorkTest {
  @TempDir Path folder;

  @Test
  void showsAPairUnderItsTicketAndTheAgentsFiguresAndMemo() throws IOException {
    var team = new Team(folder, "");
    var judge = "echo '{\"dimensions\": {\"depth\": \"A\"}, \"winner\": \"A\"}'";
    var settings =
        team.agent("rival", "vie")
            + "[agents.umpire]\ncommand = "
            + Json.write(List.of("sh", "-c", judge))
            + "\n[ab]\ndimensions = \"depth\"\n";
    team.repository
        .write("surety.toml", team.repository.read("surety.toml") + settings)
        .commit("Add a rival");
    var id =
        team.ticket(
            "spike",
            "Which paint?",
            "do: echo '{\"cost_usd\": 0.5}' > $SURETY_USAGE; echo Red\nvie: exit 1");
    team.surety("ab", id, "--challenger", "rival", "--judge", "umpire").check();
    team.surety("canary", "--agent", "critic").exits(2);

    try (var served = new Served(team.repository)) {
      assertThat(served.get("")).contains("$0.50</strong>");
      assertThat(served.get("board.html"))
          .containsSubsequence(
              "Which paint?",
              "class=\"grouped",
              "ticket-" + id + ".1.html",
              "ticket-" + id + ".2.html",
              "</ul>");
      assertThat(served.get("agents.html"))
          .containsSubsequence(
              "<h3>maker",
              "failed 0%",
              "Cost by day",
              "highest $0.50",
              "<h3>rival",
              "failed 100%",
              "<h2>Canary",
              ">broken<",
              "critic",
              "NO-GO: rival against maker");
    }
  }

  @Test
  void showsTheCommandForWhatWaitsOrIsPaused() throws IOException {
    var team = new Team(folder, "parallel = 1\nattempts = 1");
    var ids =
        IntStream.range(0, 3)
            .mapToObj(n -> team.ticket("Edit " + n, "do: echo 'Nothing to do.'"))
            .toList();
    team.work();
    try (var served = new Served(team.repository)) {
      var command = "surety approve " + ids.getFirst();
      assertThat(served.get("")).contains(command, ">churn<", "surety pause lift");
      assertThat(served.get("attempt-" + ids.getFirst() + ".1.html"))
          .contains(command, "Nothing to do.");
    }
  }

  @Test
  void aGateDecisionLeadsToItsChange() throws IOException {
    var repository = new TestRepository(folder);
    var base = repository.write("a.txt", "one\n").commit("Start");
    var head = repository.write("a.txt", "two\n").commit("Count on");
    var reason = new Reason(Outcome.NEEDS_APPROVAL, "declared", "It removes a test", "", "");
    var decision =
        new Decision(
            "shop",
            7,
            "7",
            head,
            base,
            "",
            Outcome.NEEDS_APPROVAL,
            List.of(reason),
            List.of(),
            MergeMethod.MERGE,
            "");
    try (var git =
            Repository.open(
                new Host(repository.environment(), Clock.systemUTC()), repository.root());
        var store = Store.open(git.stateDirectory());
        var served = new Served(repository)) {
      new Ledger(git, store).append(Decision.KIND, "shop#7", Actor.SURETY, decision);
      var change = "commit-" + base + ".." + head + ".html";
      assertThat(served.get("ledger.html"))
          .contains(
              ">needs approval<", "It removes a test.", "surety approve 7 --head " + head, change);
      assertThat(served.get(change)).contains("<h1>Count on", "<td>+</td><td>two");
    }
  }
}
