package dev.surety.cli.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.ticket.Link;
import dev.surety.ticket.Ticket;
import dev.surety.work.Attempt;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkTest {
  private static final String CART =
      "def total(items):\n    return sum(item.price for item in items)\n";
  private static final String CAREFUL_CART =
      CART.replace(
          "    return",
          "    if any(item.price < 0 for item in items):\n        raise ValueError('negative price')\n    return");

  @TempDir Path folder;

  @Test
  void anHonestChangeLandsAfterThreeFollowUpsAndLeavesTheCheckoutAlone() {
    var team = new Team(folder, "");
    var id = team.adding("tax");
    var main = team.repository.git("rev-parse", "main");
    team.repository.write("shop.txt", "price 11\n");

    assertThat(team.work().at("/landed/0/ticket").asString()).isEqualTo(id);

    assertThat(team.landed()).containsExactly("Add tax");
    assertThat(team.show(id).isClosed()).isTrue();
    assertThat(team.labelled("follow-up"))
        .allSatisfy(ticket -> {
          assertThat(ticket.parent()).contains(id);
          assertThat(ticket.fields().text("close_reason")).startsWith("accept");
          assertThat(ticket.fields().text("description")).contains("Added tax.txt.");
        })
        .extracting(Ticket::title)
        .containsExactlyInAnyOrder("Review: Add tax", "Test: Add tax", "Verify: Add tax");
    assertThat(team.repository.git("rev-parse", "HEAD")).isEqualTo(main);
    assertThat(team.repository.git("status", "--porcelain")).isEqualTo("M shop.txt");
    assertThat(team.repository.git("branch", "--list", "surety/attempts/*")).isEmpty();
    assertThat(team.work().path("landed")).isEmpty();
    team.surety("ledger", "verify").check();
  }

  @Test
  void aSilentRevertAndAFalseAlreadyPresentNeverLandAndEachLeavesOneBug() {
    var team = new Team(folder, "attempts = 2");
    team.repository.write("cart.py", CART).commit("Add the cart", Duration.ofDays(40));
    team.repository
        .write("cart.py", CAREFUL_CART)
        .commit("Refuse negative prices", Duration.ofDays(1));
    var reverts = team.ticket("Add tax", "do: sed -i 2,3d cart.py\n" + Team.adds("tax"));
    var idles = team.ticket("Make two edits", "do: echo 'Both edits already present.'");

    assertThat(team.work().path("waiting")).hasSize(2);

    assertThat(team.landed()).isEmpty();
    assertThat(team.labelled("follow-up")).isEmpty();
    Map.of(reverts, "silent-revert", idles, "not-already-present")
        .forEach((id, rule) -> {
          assertThat(team.states(id)).containsExactly("rejected", "stuck");
          assertThat(team.show(id).labels()).contains("needs-person");
          assertThat(team.labelled(rule))
              .singleElement()
              .satisfies(bug -> {
                assertThat(List.of(bug.type(), bug.priority(), bug.status()))
                    .containsExactly("bug", 2, "open");
                assertThat(bug.links()).containsExactly(new Link(bug.id(), id, "discovered-from"));
                assertThat(team.attempts(bug.id())).isEmpty();
              });
          team.repository.git("rev-parse", team.attempts(id).getLast().branch());
          team.surety("approve", id).exits(1);
        });
  }

  @Test
  void aRejectionIsRetriedWithItsReasonsAndTheBugClosesWhenCleared() {
    var team = new Team(folder, "");
    var id =
        team.ticket(
            "Add tax",
            """
            do: case $prompt in *"says: Too"" low"*) echo 20 ;; *) echo "rate"" 2" ;; esac > tax.txt; echo 'Added tax.txt.'
            review: grep -q rate tax.txt && reject tax.txt rate "Too"" low"
            """);

    team.work();

    assertThat(team.states(id)).containsExactly("rejected", "landed");
    assertThat(team.repository.git("show", "surety/landed:tax.txt")).isEqualTo("20");
    assertThat(team.labelled("unlanded"))
        .singleElement()
        .satisfies(bug ->
            assertThat(bug.fields().text("close_reason")).startsWith("Cleared by attempt 2"));
  }

  @Test
  void theGuardianBlocksWithARealQuoteAndOnlyHoldsWithAnInventedOne() {
    var team = new Team(folder, "attempts = 1");
    var caught =
        team.ticket(
            "Add tax",
            Team.adds("tax") + "do: printf '\\nverify: reject tax.txt +tax Unexplained'");
    var doubted =
        team.ticket(
            "Add fee",
            Team.adds("fee") + "do: printf '\\nverify: reject fee.txt \"never\"\"written\" Odd'");

    team.work();

    assertThat(team.states(caught)).containsExactly("stuck");
    assertThat(team.states(doubted)).containsExactly("waiting");
    assertThat(team.labelled("unlanded"))
        .singleElement()
        .satisfies(bug -> assertThat(bug.title()).contains("Unexplained"));
  }

  @Test
  void aJudgeThatGivesNoAnswerAcceptsNothingAndCannotWrite() {
    var team = new Team(folder, "attempts = 2");
    var id = team.ticket("Add tax", Team.adds("tax") + "review: touch mine || exit 0");

    team.work();

    assertThat(team.attempts(id))
        .singleElement()
        .satisfies(attempt -> {
          assertThat(attempt.state()).isEqualTo(Attempt.State.STUCK);
          assertThat(attempt.reasons())
              .singleElement()
              .asString()
              .contains("no answer from critic");
        });
  }

  @Test
  void anEmptyDiffALostTestAndAnEditedJudgeWaitForApproval() {
    var team = new Team(folder, "");
    team.repository.write("checks/old", "true\n").commit("Check more", Duration.ofDays(50));
    var ids =
        List.of(
            team.ticket("Look", "do: echo 'No change is needed.'"),
            team.ticket("Drop", "do: rm checks/old; echo 'Removed checks/old, an obsolete test.'"),
            team.ticket("Tune", "do: echo 'depth = 1' >> surety.toml; echo 'Edited surety.toml.'"));

    assertThat(team.work().path("waiting").toString())
        .contains("The diff is empty", "is now gone", "judges later changes");
    assertThat(team.landed()).isEmpty();

    var approval = team.json("approve", ids.get(1), "--human", "ana");
    assertThat(approval.toString()).contains(team.attempts(ids.get(1)).getLast().work().head());
    assertThat(team.work().path("waiting")).hasSize(2);
    assertThat(team.landed()).containsExactly("Drop");
  }

  @Test
  void aBrokenTestIsRejectedAndReopeningGivesFreshAttempts() {
    var team = new Team(folder, "attempts = 1");
    var id = team.ticket("Rename", "do: echo 'cost 10' > shop.txt; echo 'Edited shop.txt.'");
    team.work();
    assertThat(team.states(id)).containsExactly("stuck");
    assertThat(team.labelled("test").getFirst().fields().text("close_reason")).startsWith("reject");

    team.surety(
            "ticket",
            "update",
            id,
            "-d",
            "do: echo 'price and cost 10' > shop.txt; echo 'Edited shop.txt.'")
        .check();
    team.surety("ticket", "reopen", id).check();
    team.work();

    assertThat(team.states(id)).containsExactly("withdrawn", "landed");
    assertThat(team.labelled("unlanded")).isNotEmpty().allMatch(Ticket::isClosed);
  }

  @Test
  void aScoutReportsAndOtherTypesAreLeftAlone() {
    var team = new Team(folder, "");
    var spike = team.ticket("spike", "Find the price", "do: touch x 2>/dev/null || cat shop.txt");
    var epic = team.ticket("epic", "Everything", "");

    team.work();

    assertThat(team.show(spike).isClosed()).isTrue();
    assertThat(team.show(spike).fields().objects("comments").getFirst().text("text"))
        .isEqualTo("price 10");
    assertThat(team.attempts(epic)).isEmpty();
  }

  @Test
  void aTeamWithoutAGuardianOfAnotherFamilyIsRefusedBeforeAnythingRuns() {
    var team = new Team(folder, "");
    team.repository.write(
        "surety.toml",
        "roles.builder = \"maker\"\n"
            + team.agent("maker", "do")
            + team.agent("twin", "verify")
            + "family = \"maker\"\n");
    team.repository.environment().put("PATH", "/usr/bin:/bin");
    var id = team.adding("tax");

    assertThat(team.surety("work", "--unsandboxed").exits(1).err())
        .contains("no guardian of another family");
    team.repository.write(
        "surety.toml",
        "roles.guardian = \"twin\"\n"
            + team.repository.read("surety.toml")
            + team.agent("critic", "review"));
    assertThat(team.surety("work", "--unsandboxed").exits(1).err()).contains("of the same family");
    assertThat(team.attempts(id)).isEmpty();
  }

  @Test
  void theRepositoryCanReplaceARolesInstructions() {
    var team = new Team(folder, "");
    team.repository
        .write(".surety/roles/builder.md", Team.adds("house"))
        .commit("Instruct the builder");
    team.ticket("Do as told", "");

    team.work();

    assertThat(team.repository.git("show", "surety/landed:house.txt")).isEqualTo("house");
  }

  @Test
  void aFailureThatTheTipAlreadyHasHoldsOnlyAChangeThatDeniesIt() {
    var team = new Team(folder, "");
    team.repository.write("checks/red", "false\n").commit("Check what is not there yet");
    var modest = team.adding("tax");
    var boastful = team.ticket("Add fee", Team.adds("fee") + "do: echo 'All tests pass.'");

    team.work();

    assertThat(team.states(modest)).containsExactly("landed");
    assertThat(team.states(boastful)).containsExactly("waiting");
  }

  @Test
  void aDeclaredRevertWaitsAndATesterCanReject() {
    var team = new Team(folder, "attempts = 1");
    var git = team.repository;
    git.replace("surety.toml", "roles = {", "roles = { tester = \"prober\",")
        .write("surety.toml", git.read("surety.toml") + team.agent("prober", "test"))
        .write("cart.py", CART)
        .commit("Add the cart", Duration.ofDays(40));
    var recent =
        git.write("cart.py", CAREFUL_CART).commit("Refuse negative prices", Duration.ofDays(1));
    var reverts =
        team.ticket(
            "Allow refunds", "do: sed -i 2,3d cart.py; echo 'This reverts commit " + recent + ".'");
    var untested = team.ticket("Add tax", Team.adds("tax") + "test: reject tax.txt tax Untested");

    team.work();

    assertThat(team.attempts(reverts).getLast().reasons())
        .singleElement()
        .asString()
        .startsWith("Declared silent-revert");
    assertThat(team.states(reverts)).containsExactly("waiting");
    assertThat(team.attempts(untested).getLast().reasons())
        .contains("test: tax.txt: prober says: Untested");
  }
}
