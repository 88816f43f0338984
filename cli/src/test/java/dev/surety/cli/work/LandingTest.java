package dev.surety.cli.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.testkit.forge.GitLabStandIn;
import dev.surety.testkit.forge.Reply;
import dev.surety.ticket.Board;
import dev.surety.ticket.Ticket;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LandingTest {
  @TempDir Path folder;

  @Test
  void aConflictIsRetriedFromTheNewTip() {
    var team = new Team(folder, "parallel = 2");
    var ids =
        Stream.of("tax", "fee")
            .map(word ->
                team.ticket(
                    "Add " + word, "do: echo " + word + " >> shop.txt; echo 'Edited shop.txt.'"))
            .toList();

    team.work();

    assertThat(team.repository.git("show", "surety/landed:shop.txt").lines())
        .containsExactlyInAnyOrder("price 10", "tax", "fee");
    assertThat(
            ids.stream()
                .flatMap(id -> team.attempts(id).stream())
                .flatMap(attempt -> attempt.reasons().stream()))
        .containsExactly("It conflicts with surety/landed in shop.txt");
  }

  @Test
  void twoChangesThatEachPassButFailTogetherDoNotBothLand() {
    var team = new Team(folder, "parallel = 2\nattempts = 1");
    team.repository
        .write("checks/one-levy", "! test -f tax.txt -a -f fee.txt\n")
        .commit("Allow one levy");
    team.adding("tax");
    team.adding("fee");

    assertThat(team.work().path("waiting")).hasSize(1);
    assertThat(team.landed()).hasSize(1);
    assertThat(team.labelled("test"))
        .hasSize(2)
        .allMatch(ticket -> ticket.fields().text("close_reason").startsWith("accept"));
  }

  @Test
  void theBranchTakesInTheDefaultBranchAndIsNeverMovedUnderACheckout() {
    var team = new Team(folder, "");
    var git = team.repository;
    team.adding("tax");
    team.work();
    git.write("rate.txt", "rate 5\n").commit("Add the rate");
    team.ticket("Copy the rate", "do: cp rate.txt copy.txt; echo 'Added copy.txt.'");
    git.git("worktree", "add", "--quiet", "../other", "surety/landed");
    var before = git.git("rev-parse", "surety/landed");

    assertThat(team.work().at("/held/0/reason").asString()).contains("is checked out");
    assertThat(git.git("rev-parse", "surety/landed")).isEqualTo(before);

    git.git("worktree", "remove", "../other");
    team.work();
    assertThat(git.git("show", "surety/landed:copy.txt")).isEqualTo("rate 5");
    assertThat(team.landed()).containsExactly("Add tax", "Copy the rate");
  }

  @Test
  void aKillBetweenMovingTheBranchAndStoringThatLandsNothingTwice() {
    var team = new Team(folder, "");
    var id = team.adding("tax");
    team.work();
    team.read((git, store) -> {
      new Board(git, store).update(id, fields -> fields.with("status", Ticket.IN_PROGRESS));
      return store.update(
          "UPDATE attempts SET active = 1, json = json_set(json, '$.state', 'landing')");
    });

    team.work();

    assertThat(team.landed()).containsExactly("Add tax");
    assertThat(team.states(id)).containsExactly("landed");
    assertThat(team.show(id).isClosed()).isTrue();
  }

  @Test
  void aChangeCanGoOutAsOneRequestAndIsDoneWhenThatIsMerged() {
    var team = new Team(folder, "pull_requests = true");
    try (var lab = new GitLabStandIn(team.repository)) {
      lab.route(
          "POST " + GitLabStandIn.ROOT + "/merge_requests",
          (call, _) ->
              Reply.ok(
                  Map.of(
                      "iid",
                      lab.open(
                              call.body().path("source_branch").asString(),
                              call.body().path("description").asString())
                          .number())));
      var id = team.ticket("Add tax", Team.adds("tax") + "do: echo /merge");

      assertThat(team.work().at("/waiting/0/command").asString()).isEqualTo("surety gate merge 1");
      team.work();
      assertThat(lab.requests())
          .singleElement()
          .satisfies(request ->
              assertThat(request.description())
                  .isEqualTo("Ticket: " + id + "\n\nAdded tax.txt.\n\\/merge"));
      assertThat(team.show(id).isClosed()).isFalse();

      lab.requests().getFirst().merge();
      team.work();
      assertThat(team.show(id).fields().text("close_reason")).contains(lab.tip("main"));
    }
  }

  @Test
  void aSpecHoldsItsTicketUntilReviewedAndThenNeedsItsEvidenceOnTheMergedCommit() {
    var team = new Team(folder, "");
    team.repository
        .write(
            "tax.md",
            """
            # Spec: Charge tax
            Author: human:owner
            Click-test: required
            Sign-off: main

            ## Outcome
            Orders are taxed.
            ## Scope
            The tax file.
            ## Acceptance criteria
            - AC-1: The rate is 20. Verify by: `grep 20 tax.txt`. Source: the law
            ## Negative cases
            - NEG-1 (AC-1): No receipt shows another rate. Verify by: manual. Source: the law
            ## Risks
            Rounding.
            ## Resource budget
            A minute.
            """)
        .commit("Specify the tax");
    var id =
        team.ticket(
            "Add tax",
            "do: case $prompt in *'Orders are'' taxed'*) echo $((SURETY_ATTEMPT * 10)) > tax.txt ;; esac; echo 'Added tax.txt.'");
    team.surety("ticket", "update", id, "--spec-id", "tax.md").check();
    assertThat(team.work().at("/held/0/reason").asString()).contains("two reviews");

    Map.of("adversarial", "red", "acceptance", "blue")
        .forEach((role, name) ->
            team.surety(
                    "spec",
                    "review",
                    "tax.md",
                    "--role",
                    role,
                    "--verdict",
                    "accept",
                    "--human",
                    name,
                    "--source",
                    "meeting")
                .check());
    team.surety("ticket", "attach", id, "tax.md").check();
    team.work();
    assertThat(team.states(id)).containsExactly("rejected", "unvouched");

    var merged = team.attempts(id).getLast().delivery().commit();
    team.surety(
            "ticket",
            "evidence",
            id,
            "--commit",
            merged,
            "--check",
            "NEG-1",
            "--note",
            "Read one",
            "--human",
            "red")
        .check();
    team.work();
    assertThat(team.repository.git("rev-parse", "surety/landed")).isEqualTo(merged);
    assertThat(team.show(id).status()).isEqualTo("open");
    assertThat(team.show(id).labels()).containsExactly("landed");
    assertThat(team.states(id)).containsExactly("rejected", "landed");
  }
}
