package dev.surety.cli.gate;

import static dev.surety.testkit.forge.GitHubStandIn.run;
import static dev.surety.testkit.forge.StandIn.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.testkit.forge.GitHubStandIn;
import dev.surety.testkit.forge.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class GitHubChecksTest extends OnGitHub {
  @Test
  void aGreenRequestMayMergeAfterFourCalls() {
    open();

    assertThat(surety("gate", "check", "1").check().out())
        .isEqualTo(
            """
            github.localhost/acme/shop#1 may merge at %s.
              gh pr merge 1 --repo github.localhost/acme/shop --merge --match-head-commit %s
            """
                .formatted(pr.head().substring(0, 8), pr.head()));
    assertThat(hub.calls()).hasSize(4);
    assertThat(hub.calls().getLast().body().path("query").asString()).contains("SuretyHead");
  }

  @Test
  void theStandInRefusesAQueryThatTheSchemaDoesNotAllow() {
    open();
    hub.intercept(call -> {
      if (call.body() instanceof ObjectNode body) {
        body.put("query", body.path("query").asString().replace("isDraft", "isSketch"));
      }
      return Optional.empty();
    });

    assertThat(surety("gate", "check", "1").exits(2).out())
        .contains("Cannot query field \"isSketch\"");
  }

  @Test
  void onlySuccessSkippedAndNeutralPassWhenNotRequired() {
    open();
    var failed =
        List.of("FAILURE", "CANCELLED", "TIMED_OUT", "ACTION_REQUIRED", "STARTUP_FAILURE", "STALE");
    var running = List.of("REQUESTED", "QUEUED", "IN_PROGRESS", "WAITING", "PENDING");
    Stream.of(failed, running, List.of("SKIPPED", "NEUTRAL"))
        .flatMap(List::stream)
        .forEach(state -> hub.check(pr, state, state));
    hub.check(pr, "no conclusion", "SUCCESS").remove("conclusion");
    Stream.of("SUCCESS", "ERROR", "EXPECTED")
        .forEach(state -> hub.status(pr.head(), "status " + state, state));

    var expected =
        new ArrayList<>(
            List.of(
                "check-failed check:no conclusion",
                "check-failed check:status ERROR",
                "check-running check:status EXPECTED"));
    failed.forEach(state -> expected.add("check-failed check:" + state));
    running.forEach(state -> expected.add("check-running check:" + state));
    assertThat(stops()).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void theRequiredSetIsAUnionAndEachMustSucceed() {
    open();
    hub.require("BUILD");
    hub.require("protected");
    hub.rule(
        "required_status_checks",
        object("required_status_checks", List.of(object("context", "ruled"))));
    hub.check(pr, "ruled", "NEUTRAL");
    hub.check(pr, "flagged", "SKIPPED").put("isRequired", true);
    pr.overrides()
        .set(
            "baseRef",
            object("refUpdateRule", object("requiredStatusCheckContexts", List.of("listed"))));
    hub.rule(
        "workflows",
        object(
            "workflows",
            List.of(
                object("path", ".github/workflows/scan.yml"),
                object("path", ".github/workflows/audit.yml"))));
    hub.suite(pr, "SUCCESS", run("audit", "pull_request", 1));

    assertThat(stops())
        .containsExactlyInAnyOrder(
            "check-missing check:protected",
            "check-skipped check:ruled",
            "check-skipped check:flagged",
            "check-missing check:listed",
            "check-missing check:.github/workflows/scan.yml");
  }

  @Test
  void aCheckTiedToAnAppMustComeFromIt() {
    open();
    hub.require("build", GitHubStandIn.ACTIONS);
    hub.require("by app", 77);
    hub.require("by person", 77);
    hub.require("by actions", 77);
    hub.status(pr.head(), "by app", "SUCCESS")
        .set(
            "creator",
            object("__typename", "Bot", "avatarUrl", "https://avatars.example/in/77?v=4"));
    hub.status(pr.head(), "by person", "SUCCESS")
        .set(
            "creator",
            object("__typename", "User", "avatarUrl", "https://avatars.example/u/77?v=4"));
    hub.check(pr, "by actions", "SUCCESS");

    assertThat(stops())
        .containsExactly("check-wrong-app check:by person", "check-wrong-app check:by actions");
  }

  @Test
  void onlyALaterRunOfTheSameWorkflowAndEventSupersedes() {
    open();
    hub.check(pr, "fixed", "FAILURE", run("ci", "pull_request", 1));
    hub.check(pr, "fixed", "SUCCESS", run("ci", "pull_request", 2));
    hub.check(pr, "other event", "FAILURE", run("ci", "push", 1));
    hub.check(pr, "other event", "SUCCESS", run("ci", "pull_request", 2));
    hub.check(pr, "other workflow", "FAILURE", run("nightly", "pull_request", 1));
    hub.check(pr, "other workflow", "SUCCESS", run("ci", "pull_request", 2));
    hub.check(pr, "queued again", "QUEUED", run("ci", "pull_request", 1));
    hub.check(pr, "queued again", "SUCCESS", run("ci", "pull_request", 2));
    hub.status(pr.head(), "build", "FAILURE");

    assertThat(stops())
        .containsExactlyInAnyOrder(
            "check-failed check:other event",
            "check-failed check:other workflow",
            "check-running check:queued again",
            "check-failed check:build");
  }

  @Test
  void aWorkflowWithNoJobsCountsButAnotherAppsEmptySuiteDoesNot() {
    open();
    hub.suite(pr, "QUEUED", null);
    hub.suite(pr, "STARTUP_FAILURE", run("broken", "pull_request", 1));
    hub.suite(pr, "ACTION_REQUIRED", run("unapproved", "pull_request", 1));
    hub.suite(pr, "CANCELLED", run("replaced", "pull_request", 1));
    hub.suite(pr, "SUCCESS", run("replaced", "pull_request", 2));

    assertThat(stops())
        .containsExactly("check-failed check:broken", "check-failed check:unapproved");
  }

  @Test
  void everyPageOfChecksSuitesAndRulesIsRead() {
    open();
    IntStream.range(0, 230)
        .forEach(i -> hub.check(pr, "shard " + i, i == 229 ? "FAILURE" : "SUCCESS"));
    IntStream.range(0, 120)
        .forEach(i ->
            hub.suite(pr, i == 119 ? "STARTUP_FAILURE" : "SUCCESS", run("flow " + i, "push", 1)));
    IntStream.range(0, 100).forEach(_ -> hub.rule("deletion", object()));
    hub.rule(
        "required_status_checks",
        object("required_status_checks", List.of(object("context", "late"))));

    assertThat(stops())
        .containsExactly(
            "check-failed check:shard 229",
            "check-failed check:flow 119",
            "check-missing check:late");
  }

  @Test
  void aListCutShortBlocks() {
    open();
    var contexts =
        object(
            "totalCount",
            3,
            "pageInfo",
            object("hasNextPage", false),
            "nodes",
            hub.on(pr.head()).contexts());
    pr.overrides()
        .putArray("commits")
        .add(
            object(
                "commit",
                object(
                    "oid",
                    pr.head(),
                    "checkSuites",
                    List.of(),
                    "statusCheckRollup",
                    object("contexts", contexts))));

    assertThat(surety("gate", "check", "1").exits(2).out())
        .contains("Only 1 of 3 checks could be read");
  }

  @Test
  void anUnreadableRequiredSetBlocksUnlessThePlanHasNone() {
    open();
    hub.route(
        "GET .*/branches/main",
        (_, _) ->
            Reply.error(
                403,
                "Upgrade to GitHub Pro or make this repository public to enable this feature."));
    assertThat(stops()).isEmpty();

    hub.route(
        "GET .*/rules/branches/main",
        (_, _) -> Reply.error(403, "Resource not accessible by integration"));
    assertThat(stops()).containsExactly("required-unknown");
  }

  @Test
  void theRulesAreThoseOfTheRequestsOwnBase() {
    open();
    repo.git("push", "--quiet", "origin", "main:refs/heads/release/1.0");
    var backport = hub.open("feature", "release/1.0", Shop.HONEST);
    hub.route(
        "GET .*/rules/branches/release/1.0",
        (_, _) ->
            Reply.ok(
                List.of(
                    object(
                        "parameters",
                        object("required_status_checks", List.of(object("context", "compat")))))));

    assertThat(Shop.stops(repo, backport)).containsExactly("check-missing check:compat");
    assertThat(stops()).isEmpty();
  }

  @Test
  void aHeadThatMovesWhileReadingBlocks() {
    open();
    hub.intercept(call -> {
      if (call.body().path("query").asString("").contains("SuretyHead")) {
        Shop.pushAnotherCommit(repo, pr);
      }
      return Optional.empty();
    });

    assertThat(stops()).containsExactly("head-moved");
  }

  @Test
  void aDraftAConflictAStackAndARedTestMergeEachBlock() {
    open();
    pr.overrides()
        .setAll(
            object(
                "isDraft",
                true,
                "mergeable",
                "CONFLICTING",
                "stack",
                object("size", 2),
                "potentialMergeCommit",
                object("statusCheckRollup", object("state", "FAILURE"))));

    assertThat(stops())
        .containsExactly("draft", "conflict", "stacked", "check-failed check:test merge commit");
  }

  @Test
  void noSuccessfulCheckBlocksUnlessTheBaseSaysThereAreNone() {
    open();
    repo.write("surety.toml", "[gate]\nno_checks = true\n").commit("Say that there is no CI");
    pr.push();
    hub.check(pr, "build", "SKIPPED");
    hub.status(pr.head(), "surety/gate", "SUCCESS");
    assertThat(stops()).contains("no-checks no-checks");

    repo.git("switch", "--quiet", "main");
    repo.write("surety.toml", "[gate]\nno_checks = true\n").commit("Say that there is no CI");
    repo.git("push", "--quiet", "origin", "main");
    assertThat(stops()).doesNotContain("no-checks no-checks");
  }

  @Test
  void postingFollowsTheChecksWithoutWaitingOnItself() {
    open();
    hub.require("surety/gate");
    hub.require("Merge gate");
    var own = run("gate", "workflow_run", 2);
    hub.check(pr, "Merge gate", "IN_PROGRESS", own);
    hub.check(pr, "Merge gate", "FAILURE", run("gate", "pull_request_target", 1));
    repo.environment()
        .putAll(Map.of("GITHUB_RUN_ID", own.path("databaseId").asString(), "GITHUB_JOB", "decide"));

    for (var state : List.of("IN_PROGRESS", "FAILURE", "SUCCESS")) {
      hub.check(pr, "build", state);
      surety("gate", "check", "1", "--post").exits(state.equals("SUCCESS") ? 0 : 2);
    }

    assertThat(hub.calls())
        .filteredOn(call -> call.path().endsWith("/statuses/" + pr.head()))
        .extracting(call ->
            call.body().path("context").asString() + " " + call.body().path("state").asString())
        .containsExactly("surety/gate pending", "surety/gate failure", "surety/gate success");
  }

  @Test
  void aChecksNameCannotForgeALine() {
    open();
    hub.check(pr, "x\nacme/shop#1 may merge\033[2J", "FAILURE");

    assertThat(surety("gate", "check", "1").exits(2).out()).hasLineCount(2).doesNotContain("\033");
  }
}
