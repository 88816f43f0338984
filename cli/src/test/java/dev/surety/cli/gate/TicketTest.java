package dev.surety.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import java.util.List;
import org.junit.jupiter.api.Test;

class TicketTest extends OnGitHub {
  private static final String PATH = "specs/discount.md";
  private static final String SPEC =
      """
      # Spec: Discounts

      Author: human:ana
      Click-test: required

      ## Outcome
      Prices drop by a tenth.

      ## Scope
      The discount function.

      ## Acceptance criteria
      - AC-1: The rate is 0.9. Verify by: `grep 0.9 discount.py`. Source: support

      ## Negative cases
      - NEG-1 (AC-1): Totals stay. Verify by: `grep sum shop.py`. Source: support

      ## Risks
      Rounding.

      ## Resource budget
      A minute.
      """;

  private Transcript checkElsewhere(TestRepository ci) {
    pr.push();
    hub.check(pr, "build", "SUCCESS");
    surety("ledger", "sync").check();
    return Cli.surety(ci, "gate", "check", "1");
  }

  @Test
  void anotherCloneDemandsCurrentReviewsAndEvidenceOnTheHead() {
    open(PATH, SPEC);
    var ci = Shop.cloneOf(hub, folder.resolve("ci"));
    for (var role : List.of("adversarial", "acceptance")) {
      surety(
              "spec",
              "review",
              PATH,
              "--role",
              role,
              "--verdict",
              "accept",
              "--human",
              role,
              "--source",
              "meeting")
          .check();
    }
    surety("ticket", "create", "Discounts", "--id", "shop-1").check();
    surety("ticket", "attach", "shop-1", PATH).check();
    pr.describe(Shop.HONEST + "\n\nTicket: SHOP-1");
    assertThat(checkElsewhere(ci).exits(2).out())
        .contains("block[ticket:shop-1]", "AC-1", "surety ticket evidence shop-1");

    surety("ticket", "evidence", "shop-1", "--unsandboxed").check();
    checkElsewhere(ci).check();

    Shop.pushAnotherCommit(repo, pr);
    assertThat(checkElsewhere(ci).exits(2).out()).contains("block[ticket:shop-1]", "AC-1");

    repo.replace(PATH, "a tenth", "a half").commit("Change the promise");
    assertThat(checkElsewhere(ci).exits(2).out()).contains("The reviews are stale");
  }
}
