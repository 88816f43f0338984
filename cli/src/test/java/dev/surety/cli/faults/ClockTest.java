package dev.surety.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.cli.work.Team;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The clock is a year ahead for a while, and is then put right.
class ClockTest {
  private static final Clock AHEAD = Clock.offset(Clock.systemUTC(), Duration.ofDays(365));

  @TempDir Path folder;

  @Test
  void pausesSpendingAndLandingsOfThatTimeHoldNothingUp() {
    var team = new Team(folder, "daily_budget = 4\nparallel = 1");
    team.ticket("Add tax", Team.adds("tax") + "do: echo '{\"cost_usd\": 3}' > $SURETY_USAGE");
    team.workAt(AHEAD);
    var id = team.ticket("Add fee", "do: echo '{\"cost_usd\": 3}' > $SURETY_USAGE; exit 69");
    assertThat(team.workAt(AHEAD).path("pauses")).hasSize(1);
    team.surety("ticket", "update", id, "-d", Team.adds("fee")).check();

    var result = team.work();

    assertThat(result.path("landed").findValuesAsString("ticket")).containsExactly(id);
    assertThat(result.path("spent_today_usd").asDouble()).isZero();
    team.surety("ledger", "verify").check();
  }

  @Test
  void anExportOfThatTimeDoesNotUndoALaterEdit() {
    var git = new TestRepository(folder);
    Cli.at(AHEAD, git, "ticket", "create", "Old", "--id", "t-1").check();
    var export = Cli.surety(git, "ticket", "export").check().out();
    Cli.surety(git, "ticket", "update", "t-1", "--title", "New").check();

    Cli.suretyWithInput(git, export, "ticket", "import", "-").check();

    assertThat(Cli.surety(git, "ticket", "export").out()).contains("\"New\"");
  }

  @Test
  void aDemotionOutranksAnApprovalOfThatTime() {
    var git = StoreFixture.unpack(folder);
    Cli.at(AHEAD, git, "access", "approve", "bot", "--extend", "all", "--human", "lead").check();
    assertThat(Cli.surety(git, "access", "show", "--json").out()).doesNotContain("\"refused\"");

    Cli.surety(
            git, "access", "demote", "bot", "--refuse", "--reason", "It strays", "--human", "lead")
        .check();

    assertThat(Cli.surety(git, "access", "show", "--json").out()).contains("\"refused\"");
  }
}
