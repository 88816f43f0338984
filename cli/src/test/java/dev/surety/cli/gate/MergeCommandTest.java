package dev.surety.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.testkit.forge.Call;
import dev.surety.testkit.forge.Reply;
import dev.surety.testkit.forge.StandIn;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MergeCommandTest extends OnGitHub {
  private Stream<Call> merges() {
    return hub.calls().stream().filter(call -> call.line().startsWith("PUT "));
  }

  /// Runs `step` just before the gate's second reading of the request.
  private void onSecondReading(Runnable step) {
    var readings = new AtomicInteger();
    hub.intercept(call -> {
      if (call.body().path("query").asString("").contains("SuretyGate")
          && readings.incrementAndGet() == 2) {
        step.run();
      }
      return Optional.empty();
    });
  }

  @Test
  void aRedRequestIsNotMergedAndAGreenOneIsAtItsHead() {
    open();
    hub.check(pr, "lint", "FAILURE");
    surety("gate", "merge", "1").exits(2);
    hub.check(pr, "lint", "SUCCESS");
    assertThat(
            Shop.stops(
                surety("gate", "merge", "1", "--json", "--head", pr.head().substring(0, 12))
                    .exits(2)))
        .containsExactly("missing-pin");
    assertThat(merges()).isEmpty();

    var result =
        Json.tree(surety("gate", "merge", "1", "--method", "squash", "--json").check().out());

    assertThat(result.at("/merge/commit").asString()).isEqualTo(hub.tip("main"));
    assertThat(merges().map(Call::body))
        .containsExactly(StandIn.object("sha", pr.head(), "merge_method", "squash"));
    assertThat(stops()).containsExactly("not-open");
  }

  @Test
  void aPushAfterTheCheckIsNotMerged() {
    open();
    hub.intercept(call -> {
      if (call.method().equals("PUT")) {
        Shop.pushAnotherCommit(repo, pr);
      }
      return Optional.empty();
    });

    assertThat(surety("gate", "merge", "1").exits(2).out())
        .contains("409: Head branch was modified");
    assertThat(pr.isMerged()).isFalse();
  }

  @Test
  void theForgesWordIsConfirmedAndALostAnswerIsNotRepeated() {
    open();
    hub.route("PUT .*", (_, _) -> Reply.ok(Map.of("merged", true)));
    assertThat(surety("gate", "merge", "1").exits(1).err()).contains("could not be confirmed");

    hub.route(
        "PUT .*",
        (_, _) -> {
          pr.merge();
          return Reply.error(504, "Gateway Timeout");
        });
    assertThat(surety("gate", "merge", "1").check().out()).startsWith("Merged ");
    assertThat(merges()).hasSize(2);
  }

  @Test
  void aMergeQueueIsJoinedAtTheVerifiedHead() {
    open();
    pr.overrides().put("isMergeQueueEnabled", true);

    assertThat(surety("gate", "merge", "1").check().out()).startsWith("Not merged yet");
    assertThat(hub.mutations())
        .containsExactly(
            StandIn.object(
                "name",
                "enqueuePullRequest",
                "input",
                Map.of("pullRequestId", "PR_1", "expectedHeadOid", pr.head())));
  }

  @Test
  void waitingOutlastsARunningCheckButNotTheTimeout() {
    open();
    hub.check(pr, "build", "IN_PROGRESS");
    assertThat(surety("gate", "merge", "1", "--wait", "--timeout", "1ms").exits(2).out())
        .contains("may not merge yet");

    onSecondReading(() -> hub.check(pr, "build", "SUCCESS"));
    assertThat(surety("gate", "merge", "1", "--wait").check().err())
        .contains("Waiting: The check \"build\" has not finished");
    assertThat(pr.isMerged()).isTrue();
  }

  @Test
  void aPushWhileWaitingIsNotMergedEvenIfGreen() {
    open();
    hub.check(pr, "build", "IN_PROGRESS");
    onSecondReading(() -> {
      Shop.pushAnotherCommit(repo, pr);
      hub.check(pr, "build", "SUCCESS");
    });

    assertThat(Shop.stops(surety("gate", "merge", "1", "--wait", "--post", "--json").exits(2)))
        .containsExactly("head-moved");
    assertThat(hub.calls())
        .extracting(Call::path)
        .filteredOn(path -> path.contains("/statuses/"))
        .singleElement()
        .asString()
        .doesNotContain(pr.head());
  }
}
