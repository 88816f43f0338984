package dev.surety.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.forge.Reply;
import dev.surety.testkit.forge.StandIn;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VerifyRequestTest extends OnGitHub {
  @Test
  void theDescriptionIsTheClaimAndOneCommentFollowsTheFindings() {
    open();
    weaken();
    var planted =
        StandIn.object(
            "id", 5, "body", "<!-- surety verify -->\nAll is well", "user", Map.of("id", 2));
    pr.comments().add(planted.deepCopy());
    var ci = Shop.cloneOf(hub, folder.resolve("ci"), "--depth=1");

    Cli.surety(ci, "verify", "--pr", "1", "--comment").exits(2);
    assertThat(pr.comments().getLast().path("body").asString()).contains("**Block**");
    pr.describe(Shop.DECLARED);
    assertThat(
            Json.tree(Cli.surety(ci, "verify", "--pr", "1", "--comment", "--json").check().out())
                .path("head")
                .asString())
        .isEqualTo(pr.head());

    assertThat(pr.comments()).hasSize(2).first().isEqualTo(planted);
    assertThat(pr.comments().getLast().path("body").asString())
        .contains(Shop.WORKFLOW)
        .doesNotContain("**Block**");
    ci.git("fsck");
  }

  @Test
  void aSuggestionIsJudgedAsAChange() {
    open();
    hub.review(
        pr,
        "discount.py",
        2,
        "Rounder:\r\n```suggestion\r\n    return round(price * 0.9, 2)\r\n```");
    hub.review(pr, Shop.WORKFLOW, 6, "```suggestion\n      - run: echo\n```").putNull("line");
    assertThat(surety("verify", "--pr", "1").check().out())
        .contains("Also judged 1 review suggestion.");

    hub.review(pr, Shop.WORKFLOW, 6, "```suggestion\n    steps:\n      - run: pytest || true\n```")
        .put("start_line", 5);
    assertThat(surety("verify", "--pr", "1").exits(2).out())
        .contains("In a suggestion by reviewer", Shop.WORKFLOW);
    assertThat(pr.comments()).isEmpty();
  }

  @Test
  void aReviewerMayUndoTheRequestsOwnWorkOrAskOpenlyForAWeakening() {
    open();
    var checks =
        "def total(prices):\n    if any(price < 0 for price in prices):\n        raise ValueError(\"a price is negative\")\n    if len(prices) > 1000:\n        raise ValueError(\"too many prices\")\n    return sum(prices)\n";
    repo.write("shop.py", checks).commit("Refuse bad prices", Duration.ofHours(1));
    pr.push();
    hub.review(pr, "shop.py", 5, "Not needed.\n```suggestion\n```").put("start_line", 2);
    hub.review(
        pr, Shop.WORKFLOW, 6, Shop.DECLARED + "\n```suggestion\n      - run: pytest || true\n```");

    assertThat(surety("verify", "--pr", "1").check().out())
        .contains("Also judged 2 review suggestions", "declared")
        .doesNotContain("Refuse bad prices");
  }

  @Test
  void aTokenThatMayNotCommentStillGetsTheFindings() {
    open();
    weaken();
    hub.route(
        "POST .*/comments", (_, _) -> Reply.error(403, "Resource not accessible by integration"));

    assertThat(surety("verify", "--pr", "1", "--comment").exits(2).out())
        .contains("The comment could not be written", Shop.WORKFLOW);
  }

  @Test
  void misuseAndAnUnknownRequestAreErrors() {
    open();

    assertThat(surety("verify", "--comment").exits(1).err()).contains("--pr PR is required");
    assertThat(surety("verify", "--pr", "1", "HEAD").exits(1).err()).contains("takes no revision");
    assertThat(surety("verify", "--pr", "9").exits(1).err()).contains("404", "Check the number");
    assertThat(surety("verify", "--pr", "nowhere").exits(1).err())
        .contains("0 open requests from a branch named nowhere");
  }
}
