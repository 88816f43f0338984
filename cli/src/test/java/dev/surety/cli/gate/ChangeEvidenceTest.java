package dev.surety.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.cli.Cli;
import org.junit.jupiter.api.Test;

class ChangeEvidenceTest extends OnGitHub {
  @Test
  void aDeclaredWeakeningNeedsAPersonForEachHead() {
    open();
    weaken();
    pr.describe(Shop.DECLARED);
    assertThat(surety("gate", "merge", "1").exits(3).out())
        .contains("surety approve 1 --head " + pr.head());

    surety("approve", "1", "--head", repo.git("rev-parse", "HEAD~")).exits(1);
    assertThat(
            Json.tree(surety("approve", "1", "--json").check().out()).at("/body/head").asString())
        .isEqualTo(pr.head());
    assertThat(
            Cli.surety(Shop.cloneOf(hub, folder.resolve("ci")), "gate", "check", "1").check().out())
        .contains("Approved by dev@example.org.");

    Shop.pushAnotherCommit(repo, pr);
    hub.check(pr, "build", "SUCCESS");
    surety("gate", "check", "1").exits(3);
    assertThat(pr.isMerged()).isFalse();
  }

  @Test
  void onTheForgeOnlyAnotherPersonsApprovalOfThisHeadCounts() {
    open();
    hub.approve(pr, "early", "User");
    weaken();
    pr.describe(Shop.DECLARED);
    hub.approve(pr, "robot", "Bot");
    hub.approve(pr, "author", "User");
    surety("gate", "check", "1").exits(3);

    hub.approve(pr, "lead", "User");
    assertThat(surety("gate", "check", "1").check().out()).contains("Approved by lead.");
  }

  @Test
  void commitsThatCannotBeFetchedBlock() {
    open();
    var ci = Shop.cloneOf(hub, folder.resolve("ci"));
    ci.git("remote", "set-url", "origin", folder.resolve("gone").toString());

    assertThat(
            Shop.stops(Cli.surety(ci, "gate", "check", "1", "-R", "acme/shop", "--json").exits(2)))
        .containsExactly("unreadable");
  }

  @Test
  void everyDecisionIsRecordedWithItsHeadBaseAndClaim() {
    open();
    surety("gate", "check", "feature").check();
    pr.describe("Adds a discount of a tenth.");
    hub.check(pr, "build", "FAILURE");
    surety("gate", "check", hub.url() + "/pull/1/files").exits(2);

    var decisions = Json.tree(surety("gate", "report", "--json").check().out()).path("decisions");
    assertThat(decisions)
        .extracting(decision -> decision.path("outcome").asString())
        .containsExactly("block", "allow");
    assertThat(decisions)
        .extracting(decision -> decision.path("head").asString() + decision.path("base").asString())
        .containsOnly(pr.head() + hub.tip("main"));
    assertThat(decisions)
        .extracting(decision -> decision.path("claim").asString())
        .containsExactly(
            Sha256.of("feature\n\nAdds a discount of a tenth."),
            Sha256.of("feature\n\n" + Shop.HONEST));
    assertThat(surety("gate", "report", "--limit", "1").out())
        .contains("\"build\" did not pass", "Older records are left out");
    surety("ledger", "verify").check();
  }
}
