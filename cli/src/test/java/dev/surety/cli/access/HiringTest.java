package dev.surety.cli.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.trial.Shop;
import dev.surety.testkit.Transcript;
import dev.surety.testkit.forge.GitHubStandIn;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// One agent's whole career, with a real trial.
class HiringTest {
  /// Runs the `do:` line of a ticket. Without one it is on trial, and writes what the tasks lack.
  private static final String BUILDER =
      """
      job=$(sed -n 's/^do: //p')
      if [ -n "$job" ]; then eval "$job"; exit; fi
      for name in one two; do
        grep -q "def $name" STOCK || printf '\\n\\ndef %s():\\n    return 2 - 1\\n' $name >> STOCK
      done
      """
          .replace("STOCK", Shop.STOCK);

  @Test
  void goesFromTrialToAccessToAFailedProbationToAStaleVerdict(@TempDir Path folder) {
    var shop =
        new Shop(folder)
            .configure(
                "bar = 0.3\n[gate]\nno_checks = true\n[roles]\nbuilder = \"bot\"\nguardian = \"judge\"")
            .agent("judge", WorkAccessTest.ACCEPT)
            .agent("bot", BUILDER)
            .configure("instructions = \"Be brief.\"\naccounts = [\"shop-bot\"]");
    var repository = shop.repository;
    repository
        .write("surety.toml", shop.settings())
        .commit("Describe the agents", Duration.ofDays(300));
    shop.addFeature("one");
    shop.addFeature("two");
    var office = new Office(repository);

    var trial = office.json("trial", "--agent", "bot", "--form", "ci");
    assertThat(trial.at("/agents/0/verdict").asString()).isEqualTo("HIRE");
    assertThat(office.surety("access", "approve").exit()).isEqualTo(3);
    assertThat(office.row("bot").path("state").asString()).isEqualTo("untried");
    office.approved();

    var inStock = office.ticket("src/shop/stock/shelf.py");
    var inBilling = office.ticket("src/shop/billing/tax.py");
    office.surety("work").exits(3);
    assertThat(office.landed())
        .contains("src/shop/stock/shelf.py")
        .doesNotContain("src/shop/billing/tax.py");
    assertThat(office.json("ticket", "show", inStock).path("status").asString())
        .isEqualTo("closed");
    assertThat(office.json("ticket", "show", inBilling).toString())
        .contains("billing is TOO_LITTLE_EVIDENCE");

    try (var hub = new GitHubStandIn(repository)) {
      var hired = office.propose(hub, Shop.STOCK);
      assertThat(office.gate(hired).exit()).isZero();
      assertThat(office.surety("probation").check().out()).contains("on probation, with 1 of 10");

      var strayed = office.propose(hub, Shop.PRICE);
      assertThat(office.gate(strayed).exit()).isEqualTo(3);
      var review =
          hub.review(hired, "tests/test_stock.py", 5, "```suggestion\n    assert True\n```");
      review.withObject("/user").put("login", "shop-bot[bot]");
      var probation = office.surety("probation");
      assertThat(probation.exit()).isEqualTo(2);
      assertThat(probation.out())
          .contains(
              "flagged for demotion", "out-of-scope in " + Shop.PRICE, "In a review suggestion");
      assertThat(office.surety("ticket", "list").out()).contains("Decide whether to demote bot");
      assertNeedsPerson(office.gate(hired), "flagged for demotion");

      office
          .surety("access", "keep", "bot", "--human", "ana", "--reason", "I asked for both")
          .check();
      assertThat(office.gate(hired).exit()).isZero();

      repository.replace("surety.toml", "Be brief.", "Be thorough.").commit("Ask for more care");
      repository.git("push", "--quiet", "origin", "main");
      assertNeedsPerson(office.gate(hired), "is stale");

      repository.environment().put("CI", "true");
      var again = office.json("trial", "--stale");
      assertThat(again.path("agents").valueStream().map(agent -> agent.path("name").asString()))
          .containsExactly("bot");
      assertThat(again.path("tasks")).isEqualTo(trial.path("tasks"));

      // A CI job's store ends with it, and only the ledger reaches the person.
      try (var store = office.store()) {
        store.update("DELETE FROM trials");
      }
      assertThat(office.approved().gate(hired).exit()).isZero();
    }
  }

  private static void assertNeedsPerson(Transcript decision, String reason) {
    assertThat(decision.out()).contains(reason);
    assertThat(decision.exit()).isEqualTo(3);
  }
}
