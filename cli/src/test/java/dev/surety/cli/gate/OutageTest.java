package dev.surety.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.testkit.forge.Reply;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class OutageTest extends OnGitHub {
  @Test
  void aRateLimitBlocksAndSaysWhenItLifts() {
    open();
    hub.intercept(_ ->
        Optional.of(
            Reply.error(403, "You have exceeded a secondary rate limit")
                .with("Retry-After", "600")));

    assertThat(surety("gate", "check", "1").exits(2).out())
        .contains("limiting the rate of calls. Try again in 10 minutes.");
  }

  @Test
  void aLimitThatGraphQlReportsWithSuccessBlocks() {
    open();
    hub.route(
        "POST /graphql",
        (_, _) -> Reply.ok(Map.of("errors", List.of(Map.of("type", "RATE_LIMITED")))));

    assertThat(surety("gate", "check", "1").exits(2).out()).contains("Try again in 1 minute.");
  }

  @Test
  void aForgeThatNeverAnswersBlocksAndNothingIsPosted() {
    open();
    repo.environment().put("SURETY_FORGE_TIMEOUT", "300ms");
    var never = new CompletableFuture<Optional<Reply>>();
    hub.intercept(_ -> never.join());

    var run = surety("gate", "merge", "1", "--post").exits(2);
    never.complete(Optional.of(Reply.error(504, "Too late")));

    assertThat(run.out()).contains("did not answer", "SURETY_FORGE_TIMEOUT");
    assertThat(run.err()).contains("No status was posted");
    assertThat(pr.isMerged()).isFalse();
  }

  @Test
  void aRefusedTokenBlocksAndSaysWhichToSet() {
    open();
    repo.environment().put("GH_TOKEN", "expired");

    assertThat(surety("gate", "check", "1").exits(2).out())
        .contains("401: Bad credentials", "Set GH_TOKEN");
  }
}
