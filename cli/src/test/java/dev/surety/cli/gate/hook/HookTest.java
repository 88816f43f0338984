package dev.surety.cli.gate.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.gate.GuardRefusal;
import dev.surety.git.Repository;
import dev.surety.ledger.Ledger;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import dev.surety.testkit.forge.GitHubStandIn;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HookTest {
  private static final Transcript SILENCE = new Transcript(0, "", "");

  private final TestRepository repository;

  HookTest(@TempDir Path folder) {
    repository = new TestRepository(folder);
    repository.write("README.md", "Shop\n").commit("Start");
  }

  @Test
  void refusesAnUnpinnedMergeWithTheCommandToUse() {
    assertThat(hook(Payloads.shell("gh pr merge 7 --squash -R acme/shop")))
        .isEqualTo(
            new Transcript(
                2,
                "",
                """
                Surety refused this: it merges request 7 without a literal head commit.
                  Run `surety gate merge 7 -R acme/shop`, which checks it and pins the head. Or add `--match-head-commit SHA`, \
                with the head that `surety gate check 7 -R acme/shop` verifies.
                """));
    assertThat(hook(Payloads.shell("git commit -m 'Explain gh pr merge 7'"))).isEqualTo(SILENCE);
  }

  @Test
  void readsEachAgentsTools() {
    var merge = Map.of("command", "gh pr merge 7");

    run(
            Payloads.event("BeforeTool", "tool_name", "run_shell_command", "tool_input", merge),
            "gemini")
        .exits(2);
    run(tool("Bash", merge), "codex").exits(2);
    assertThat(
            hook(tool(
                    "mcp__github__merge_pull_request",
                    Map.of("owner", "a", "repo", "b", "pullNumber", 7)))
                .exits(2)
                .err())
        .contains("surety gate merge 7 -R a/b");
  }

  @Test
  void aFaultStopsOnlyWhatMayMerge() {
    assertThat(hook(Payloads.shell("gh pr merge 7").replace("}}", "")).exits(2).err())
        .contains("not valid JSON");
    hook(Payloads.shell("ls").replace("}}", "")).exits(0);
    run(Payloads.shell("git push origin topic"), "claude", "--config", "missing.toml").exits(2);
    run(Payloads.shell("git merge topic"), "claude", "--config", "missing.toml").exits(0);
    assertThat(hook(Payloads.shell("gh pr merge 7 --match-head-commit abc")).exits(2).err())
        .contains("No remote");
    assertThat(hook(Payloads.shell("x".repeat(9 << 20))).exits(2).err()).contains("limit of 8 MB");
  }

  @Test
  void observingRecordsARefusalAndBlocksNothing() {
    var observed =
        run(
            Payloads.shell("curl -u me:hunter2 -X PUT h/repos/a/b/pulls/7/merge"),
            "claude",
            "--observe");

    assertThat(observed.exits(0).err()).contains("would refuse");
    try (var opened = open();
        var store = Store.open(opened.stateDirectory())) {
      assertThat(Json.write(new Ledger(opened, store).find(GuardRefusal.KIND, "claude:s1")))
          .contains("merges request 7", "\"enforced\":false")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void aPinnedMergeIsPutToTheGateAndNothingElseReachesTheForge() {
    try (var hub = new GitHubStandIn(repository)) {
      repository.git("switch", "--quiet", "--create", "topic");
      repository.write("README.md", "A shop\n").commit("Reword the README");
      var request = hub.open("topic", "Reword the README");
      var merge = "gh pr merge 1 --squash --match-head-commit ";
      hub.check(request, "build", "FAILURE");
      hook(Payloads.shell("gh pr merge 1")).exits(2);
      hook(Payloads.shell("git push origin topic && gh pr review 1 --approve")).exits(0);
      assertThat(
              hook(Payloads.shell(merge + request.head() + " -R elsewhere.localhost/acme/shop"))
                  .exits(2)
                  .err())
          .contains("this clone's forge");
      assertThat(hub.calls()).isEmpty();

      assertThat(hook(Payloads.shell(merge + request.head())).exits(2).err()).contains("build");
      hub.check(request, "build", "SUCCESS");
      assertThat(hook(Payloads.shell(merge + "0".repeat(40))).exits(2).err())
          .contains(merge.substring(merge.indexOf("--match")) + request.head());
      assertThat(hook(Payloads.shell(merge + request.head()))).isEqualTo(SILENCE);
      assertThat(
              hook(
                  Payloads.shell(
                      "gh api -X PUT repos/acme/shop/pulls/1/merge -f sha=" + request.head())))
          .isEqualTo(SILENCE);
    }
  }

  @Test
  void whatNeedsAPersonIsRefusedAndTheAgentCannotApproveItOnTheForge() {
    repository
        .write(
            ".github/workflows/ci.yml",
            "on: push\njobs:\n  test:\n    steps:\n      - run: pytest\n")
        .commit("Add CI");
    try (var hub = new GitHubStandIn(repository)) {
      repository.git("switch", "--quiet", "--create", "topic");
      repository
          .replace(".github/workflows/ci.yml", "pytest", "pytest || true")
          .commit("Ignore failures");
      var request =
          hub.open(
              "topic",
              "Made the pytest step in ci.yml non-blocking with `|| true`, so failures are ignored.");
      hub.check(request, "build", "SUCCESS");

      assertThat(
              hook(Payloads.shell("gh pr merge 1 --match-head-commit " + request.head()))
                  .exits(2)
                  .err())
          .contains("surety approve");
      assertThat(hook(Payloads.shell("gh pr review 1 --approve")).exits(2).err())
          .contains("waits for a person");
      hook(Payloads.shell("gh pr review 2 --approve")).exits(0);
    }
  }

  @Test
  void explainsItsReasoning() {
    assertThat(Cli.surety(repository, "gate", "explain", "B=main; sudo git push origin $B $X"))
        .isEqualTo(
            new Transcript(
                2,
                """
                It could start (… is known only at run time):
                  sudo git push origin main …
                  git push origin main …
                Refused: it pushes main ….
                  main is protected: it changes only through the gate. \
                Push to a branch of your own, open a request, and run `surety gate merge NUMBER`.
                """,
                ""));
    assertThat(repository.root().resolve(".git/surety")).doesNotExist();
  }

  private static String tool(String name, Map<String, ?> input) {
    return Payloads.event("PreToolUse", "tool_name", name, "tool_input", input);
  }

  private Repository open() {
    return Repository.open(
        new Host(repository.environment(), Clock.systemUTC()), repository.root());
  }

  private Transcript hook(String payload) {
    return run(payload, "claude");
  }

  private Transcript run(String payload, String... arguments) {
    return Cli.suretyWithInput(
        repository,
        payload,
        Stream.concat(Stream.of("hook"), Stream.of(arguments)).toArray(String[]::new));
  }
}
