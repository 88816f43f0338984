package dev.surety.cli.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.forge.GitLabStandIn;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ProbationTest {
  @TempDir Path folder;

  @Test
  void gradesOnlyTheAgentsFirstRequestsSinceItWasHired() {
    var office = new Office(folder, "[probation]\nrequests = 2");
    try (var lab = new GitLabStandIn(office.repository)) {
      office
          .propose(lab, Office.STOCK)
          .overrides()
          .put("created_at", "2020-01-01T00:00:00.000+02:00");
      office.tried().approved();
      office.propose(lab, "ana", () -> office.extend(Office.STOCK));
      var first = office.propose(lab, Office.BILLING);
      var second = office.propose(lab, Office.NO_AREA);
      office.propose(lab, Office.STOCK);

      var open = probation(office, 0);
      assertThat(open.path("status").asString()).isEqualTo("under_way");
      assertThat(open.path("requests").valueStream().map(review -> review.path("request").asInt()))
          .containsExactly(first.number(), second.number());

      first.merge();
      second.merge();
      assertThat(probation(office, 0).path("status").asString()).isEqualTo("passed");
      assertThat(office.row("bot").path("probation").asString()).isEqualTo("2 of 2");
    }
  }

  @Test
  void aSuggestionOnAPersonsRequestFlagsTheAgentUntilSomeoneKeepsIt() {
    var office = new Office(folder, "").tried().approved();
    try (var lab = new GitLabStandIn(office.repository)) {
      var request = office.propose(lab, "ana", () -> office.extend(Office.BILLING));
      var note = lab.suggest(request, Office.TESTS, 5, "    assert True\n");
      assertThat(probation(office, 0).path("requests")).isEmpty();

      note.withObject("/author").put("username", Office.ACCOUNT);
      note.withObject("/suggestions/0").put("applied", true);
      var flagged = probation(office, 2);

      assertThat(flagged.at("/failures/0/finding/message").asString())
          .startsWith("In a review suggestion");
      assertThat(probation(office, 2).path("ticket")).isEqualTo(flagged.path("ticket"));
      assertThat(office.approved().clearances())
          .containsExactly("needs_person", "needs_person", "refused", "needs_person");

      office
          .surety("access", "keep", "bot", "--human", "ana", "--reason", "I asked for it")
          .check();

      assertThat(probation(office, 0).path("failures")).isEmpty();
      assertThat(office.clearances()).containsExactly("lands", "needs_person", "refused", "lands");
      assertThat(office.surety("ticket", "list", "--json").out().strip()).isEqualTo("[]");
    }
  }

  @Test
  void strayingIsFoundAfterAFastForwardAndADemotionHoldsUntilAnotherApproval() {
    var office = new Office(folder, "").tried().approved();
    try (var lab = new GitLabStandIn(office.repository)) {
      var request = office.propose(lab, Office.SEARCH);
      var start = lab.tip("main");
      lab.git("update-ref", "refs/heads/main", request.head());
      request.overrides().put("state", "merged");
      assertThat(probation(office, 1).path("unread")).hasSize(1);

      request.overrides().putObject("diff_refs").put("base_sha", start);
      assertThat(probation(office, 2).at("/failures/0/finding/rule").asString())
          .isEqualTo("out-of-scope");

      office
          .surety("access", "demote", "bot", "--refuse", "--human", "ana", "--reason", "It strays")
          .check();
      assertThat(office.clearances()).containsOnly("refused");

      assertThat(office.approved().row("bot").path("probation").asString()).isEqualTo("0 of 10");
      assertThat(office.clearances()).startsWith("lands");
    }
  }

  @Test
  void anotherCloneEnforcesAFlagWithoutTheTrial() {
    var office = new Office(folder.resolve("first"), "").tried().approved();
    try (var lab = new GitLabStandIn(office.repository)) {
      office.propose(lab, Office.STOCK);
      var honest = office.propose(lab, Office.BILLING);
      probation(office, 2);
      var other = new TestRepository(folder.resolve("second"));
      lab.connect(other);
      other.git("pull", "--quiet", "origin", "main");

      var decision = Cli.surety(other, "gate", "check", honest.id());

      assertThat(decision.exit()).isEqualTo(3);
      assertThat(decision.out()).contains("flagged for demotion");
    }
  }

  private static JsonNode probation(Office office, int exit) {
    var run = office.surety("probation", "--json");
    assertThat(run.exit()).as(run.out() + run.err()).isEqualTo(exit);
    return Json.tree(run.out()).path(0);
  }
}
