package dev.surety.cli.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.ticket.Ticket;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
  @TempDir Path folder;

  @Test
  void anOutagePausesOnlyThatBackEndAndCostsNoAttempt() {
    var team = new Team(folder, "attempts = 1");
    var id = team.ticket("Add tax", Team.adds("tax") + "review: exit 69");

    var result = team.work();

    assertThat(result.at("/pauses/0/backend").asString()).isEqualTo("critic");
    assertThat(result.at("/held/0/reason").asString()).startsWith("critic is paused until");
    assertThat(team.labelled("verify")).singleElement().matches(Ticket::isClosed);
    assertThat(team.json("pause", "list")).hasSize(1);

    team.surety("ticket", "update", id, "-d", "").check();
    team.surety("pause", "lift", "critic").check();
    team.work();
    assertThat(team.states(id)).containsExactly("landed");
    team.surety("pause", "lift", "critic").exits(1);
  }

  @Test
  void aTicketStopsAtItsBudgetAndTheBoardAtTheDays() {
    var team = new Team(folder, "parallel = 1\nattempts = 9\nticket_budget = 3\ndaily_budget = 4");
    var spends = "do: echo '{\"cost_usd\": 2}' > $SURETY_USAGE; exit 1";
    var first = team.ticket("Spend", spends);
    // Midnight would start a new day's budget.
    var noon =
        Clock.fixed(
            Instant.now().truncatedTo(ChronoUnit.DAYS).plus(Duration.ofHours(12)), ZoneOffset.UTC);

    assertThat(team.workAt(noon).at("/waiting/0/reasons/0").asString()).contains("budget of $3.00");
    assertThat(team.states(first)).containsExactly("rejected", "stuck");

    var second = team.ticket("Spend more", spends);
    assertThat(team.workAt(noon).at("/held/0/reason").asString()).contains("daily budget of $4.00");
    assertThat(team.attempts(second)).isEmpty();
  }

  @Test
  void aJudgeWithThousandsOfFindingsStillEndsTheAttempt() {
    var team = new Team(folder, "attempts = 1");
    var id =
        team.ticket(
            "Add tax",
            Team.adds("tax")
                + "review: printf '{\"verdict\": \"reject\", \"findings\": ['; seq -f '{\"message\": \"%0900g\"},' 5000; echo '{}]}'; exit");

    team.work();

    assertThat(team.states(id)).containsExactly("stuck");
    assertThat(team.attempts(id).getLast().reasons())
        .hasSize(101)
        .last()
        .asString()
        .endsWith(" more");
  }

  @Test
  void noMoreIsStartedWhileTooMuchWaitsForAPerson() {
    var team = new Team(folder, "parallel = 1\nawaiting = 1");
    team.ticket("Look", "do: echo 'No change is needed.'");
    team.work();
    var id = team.adding("tax");

    assertThat(team.work().at("/held/0/reason").asString()).contains("work.awaiting");
    assertThat(team.attempts(id)).isEmpty();
  }

  @Test
  void aBugIsOnlyWorkedOnOnceItsChangeIsMergedAndWithinTheDepth() {
    var team = new Team(folder, "attempts = 1\ndepth = 0");
    var id = team.ticket("Add tax", Team.adds("tax") + "review: reject tax.txt tax Wrong");
    assertThat(team.work().path("held")).isEmpty();

    team.repository.git("merge", "--quiet", team.attempts(id).getLast().branch());
    team.surety("ticket", "close", id).check();

    assertThat(team.work().at("/held/0/reason").asString()).contains("work.depth");
  }

  @Test
  void threeEmptyDiffsPauseTheBuilderBeforeItTakesAFourthTicket() {
    var team = new Team(folder, "parallel = 1\nattempts = 1");
    IntStream.range(0, 4)
        .forEach(i -> team.ticket("Edit " + i, "do: echo 'Both edits already present.'"));

    var result = team.work();

    assertThat(result.at("/pauses/0/cause").asString()).isEqualTo("churn");
    assertThat(result.path("waiting")).hasSize(3);
    assertThat(team.labelled("churn")).hasSize(1);
  }

  @Test
  void aBugClosesWhenItsSourceIsClosedBetweenAttempts() {
    var team = new Team(folder, "");
    var id =
        team.ticket(
            "Edit", "do: test $SURETY_ATTEMPT = 1 || exit 77; echo 'Both edits already present.'");
    team.work();
    assertThat(team.labelled("unlanded")).singleElement().matches(bug -> !bug.isClosed());

    team.surety("ticket", "close", id).check();
    team.work();

    assertThat(team.labelled("unlanded")).singleElement().matches(Ticket::isClosed);
  }
}
