package dev.surety.cli.gate;

import static dev.surety.testkit.forge.StandIn.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.forge.Call;
import dev.surety.testkit.forge.GitLabStandIn;
import dev.surety.testkit.forge.HostedRequest;
import dev.surety.testkit.forge.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitLabTest {
  private final TestRepository repo;
  private final GitLabStandIn lab;
  private final HostedRequest mr;
  private final GitLabStandIn.Pipeline pipeline;

  GitLabTest(@TempDir Path folder) {
    repo = Shop.create(folder);
    lab = new GitLabStandIn(repo);
    mr = lab.open("feature", Shop.HONEST);
    pipeline = green();
  }

  @AfterEach
  void stop() {
    lab.close();
  }

  private GitLabStandIn.Pipeline green() {
    var started = lab.pipeline(mr, "success");
    lab.job(started, "build", "success");
    return started;
  }

  private List<String> stops() {
    return Shop.stops(repo, mr);
  }

  @Test
  void aGreenRequestIsMergedAtItsHeadAndNoStatusIsPosted() {
    var checked = Cli.surety(repo, "gate", "check", "!1", "--post").check();
    assertThat(checked.out())
        .contains(
            "glab mr merge 1 --repo " + lab.url() + " --auto-merge=false --yes --sha " + mr.head());
    assertThat(checked.err()).contains("No status was posted");

    Cli.surety(repo, "gate", "merge", "feature").check();

    assertThat(mr.isMerged()).isTrue();
    assertThat(lab.calls())
        .filteredOn(call -> !call.method().equals("GET"))
        .extracting(Call::body)
        .containsExactly(object("sha", mr.head(), "squash", false));
  }

  @Test
  void aMergeTrainIsJoinedNotJumped() {
    lab.route(
        "GET " + GitLabStandIn.ROOT, (_, _) -> Reply.ok(object("merge_trains_enabled", true)));
    lab.route(
        "POST .*/merge_trains/merge_requests/1",
        (call, _) ->
            call.body().path("sha").asString().equals(mr.head())
                ? Reply.ok(List.of())
                : Reply.error(409, "No"));

    assertThat(Cli.surety(repo, "gate", "merge", "1").check().out()).startsWith("Not merged yet");
    assertThat(mr.isMerged()).isFalse();
  }

  @Test
  void thePreviousCommitsPipelineOrAHiddenOneProvesNothing() {
    Shop.pushAnotherCommit(repo, mr);
    assertThat(stops()).contains("stale-pipeline");

    green();
    var hidden =
        object(
            "state",
            "opened",
            "sha",
            mr.head(),
            "target_branch",
            "main",
            "detailed_merge_status",
            "mergeable");
    lab.route("GET .*/merge_requests/1", (_, _) -> Reply.ok(hidden));
    assertThat(stops()).containsExactly("unreadable");
  }

  @Test
  void aMergedResultsPipelineCountsOnlyIfItsSecondParentIsTheHead() {
    var merged =
        lab.git("commit-tree", "feature^{tree}", "-p", "main", "-p", "feature", "-m", "Merge");
    pipeline.json().put("sha", merged).put("ref", "refs/merge-requests/1/merge");
    assertThat(stops()).isEmpty();

    Shop.pushAnotherCommit(repo, mr);
    assertThat(stops()).contains("stale-pipeline");
  }

  @Test
  void aGreenPipelineCannotHideARedChildBranchPipelineOrExternalCheck() {
    var child = lab.pipeline("f".repeat(40), "main", "failed");
    child.json().put("project_id", 2);
    IntStream.range(0, 120)
        .forEach(i -> lab.job(child, "shard " + i, i == 119 ? "failed" : "success"));
    lab.bridge(pipeline, "deploy", child);
    lab.job(lab.pipeline(mr.head(), "feature", "failed"), "flaky", "failed");
    var branch = lab.pipeline(mr.head(), "feature", "failed");
    lab.job(branch, "flaky", "success");
    lab.job(branch, "build", "failed");
    lab.route(
        "GET .*/status_checks",
        (_, _) ->
            Reply.ok(
                List.of(
                    object("name", "licence", "status", "failed"),
                    object("name", "audit", "status", "passed"))));

    assertThat(stops())
        .containsExactly(
            "check-failed check:deploy / shard 119",
            "check-failed check:build",
            "check-failed check:licence");
    assertThat(lab.calls()).extracting(Call::path).contains("/api/v4/projects/2/pipelines/2/jobs");
  }

  @Test
  void eachJobsOwnFlagSaysWhetherItMayFail() {
    lab.job(pipeline, "lint", "failed").put("allow_failure", true);
    lab.job(pipeline, "preview", "manual").put("allow_failure", true);
    assertThat(Cli.surety(repo, "gate", "check", "1").check().out())
        .contains("note[check:lint]")
        .doesNotContain("preview");

    lab.job(pipeline, "release", "manual");
    lab.job(pipeline, "novel", "some_new_state");
    assertThat(stops()).containsExactly("check-failed check:release", "check-failed check:novel");
  }

  @Test
  void aSkippedPipelineOrOneWithInvalidYamlBlocks() {
    pipeline.jobs().clear();
    pipeline.json().put("status", "skipped");
    assertThat(stops()).containsExactly("no-checks no-checks");

    pipeline.json().put("status", "failed");
    assertThat(stops()).containsExactly("check-failed check:pipeline");
  }

  @Test
  void asALastJobItIgnoresItselfAndNothingElse() {
    pipeline.json().put("status", "running");
    mr.overrides().put("detailed_merge_status", "ci_still_running");
    var own = lab.job(pipeline, "decide", "running");
    assertThat(stops()).containsExactly("not-mergeable", "check-running check:decide");

    repo.environment().put("CI_JOB_ID", own.path("id").asString());
    assertThat(stops()).isEmpty();

    lab.job(pipeline, "slow", "running");
    assertThat(stops()).containsExactly("check-running check:slow");
  }

  @Test
  void anApprovalCountsOnlyIfAPersonGaveItAfterTheHeadArrived() {
    Shop.weakenCi(repo);
    mr.push();
    mr.describe(Shop.DECLARED);
    green();
    var approvals =
        new CopyOnWriteArrayList<>(
            List.of(
                object(
                    "user", object("username", "early"), "approved_at", "2026-01-01T09:00:00.000Z"),
                object("user", object("username", "undated")),
                object(
                    "user",
                    object("username", "project_1_bot_a1"),
                    "approved_at",
                    "2026-01-01T11:00:00.000Z")));
    lab.route("GET .*/approvals", (_, _) -> Reply.ok(object("approved_by", approvals)));
    lab.route(
        "GET .*/versions",
        (_, _) ->
            Reply.ok(
                List.of(
                    object(
                        "head_commit_sha", mr.head(), "created_at", "2026-01-01T10:00:00.000Z"))));
    Cli.surety(repo, "gate", "check", "1").exits(3);

    approvals.add(
        object("user", object("username", "lead"), "approved_at", "2026-01-01T12:30:00.000+02:00"));
    assertThat(Cli.surety(repo, "gate", "check", "1").check().out()).contains("Approved by lead.");
  }

  @Test
  void verifyJudgesSuggestionsAndKeepsOneNote() {
    var note = lab.suggest(mr, Shop.WORKFLOW, 6, "      - run: pytest || true\n");
    assertThat(Cli.surety(repo, "verify", "--pr", "1", "--comment").exits(2).out())
        .contains("In a suggestion by reviewer");

    note.withObject("/suggestions/0").put("applied", true);
    Cli.surety(repo, "verify", "--pr", "1", "--comment").check();

    assertThat(mr.comments()).singleElement().asString().doesNotContain("suggestion");
  }
}
