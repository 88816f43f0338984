package dev.surety.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.cli.Cli;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChangeEvidenceTest extends OnGitHub {
  @Test
  void aBlockingFindingBlocksAGreenRequestAndItsOwnSettingsDoNotHelp() {
    open();
    repo.write("surety.toml", "[rules.ci]\nseverity = \"off\"\n");
    weaken();
    hub.approve(pr, "lead", "User");

    assertThat(stops())
        .anyMatch(
            stop -> stop.startsWith("finding finding:") && stop.endsWith(":" + Shop.WORKFLOW));
    surety("gate", "check", "1").exits(2);
  }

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
  void aShallowCloneFetchesWhatTheRulesNeedAndKeepsItsRefs() {
    open();
    repo.git("switch", "--quiet", "main");
    var guard =
        "def total(prices):\n    if any(price < 0 for price in prices):\n        raise ValueError(\"a price is negative\")\n    if len(prices) > 1000:\n        raise ValueError(\"too many prices\")\n    return sum(prices)\n";
    repo.write("shop.py", guard).commit("Refuse bad prices", Duration.ofDays(2));
    repo.write("README.md", "A shop.\n").commit("Describe the shop", Duration.ofDays(1));
    repo.git("push", "--quiet", "origin", "main");
    repo.git("switch", "--quiet", "--create", "stale");
    repo.git("checkout", "main~2", "--", "shop.py");
    repo.write("discount.py", "RATE = 0.9\n").commit("Add a discount");
    var stale = hub.open("stale", Shop.HONEST);
    hub.check(stale, "build", "SUCCESS");
    var ci = Shop.cloneOf(hub, folder.resolve("ci"), "--depth=1");
    var before =
        List.of(ci.git("for-each-ref"), ci.read(".git/FETCH_HEAD"), ci.git("status", "--short"));

    assertThat(Cli.surety(ci, "gate", "check", stale.id()).exits(2).out())
        .contains("block[finding:", "Refuse bad prices");
    assertThat(
            List.of(
                ci.git("for-each-ref"), ci.read(".git/FETCH_HEAD"), ci.git("status", "--short")))
        .isEqualTo(before);
  }

  @Test
  void aLedgerThatCannotBeSyncedBlocks() {
    open("surety.toml", "[ledger]\nremote = \"archive\"\n");

    assertThat(stops()).containsExactly("ledger");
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
  void aSettingCanDemandATicket() {
    open("surety.toml", "[gate]\nrequire_ticket = true\n");
    pr.describe("<!--\nTicket: shop-0\n-->\nTicket: <id>\n");
    assertThat(stops()).containsExactly("no-ticket no-ticket");

    pr.describe(Shop.HONEST + "\r\n\r\n**Ticket:** `shop-1`\r\n");
    assertThat(surety("gate", "check", "1").check().out())
        .contains("shop-1 has no spec in the ledger");

    repo.write("strict.toml", "[gate]\nrequire_spec = true\n");
    assertThat(Shop.stops(surety("--config", "strict.toml", "gate", "check", "1", "--json")))
        .containsExactly("no-spec ticket:shop-1");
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
