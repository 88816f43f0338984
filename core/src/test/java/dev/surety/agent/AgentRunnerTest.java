package dev.surety.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Parallel;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AgentRunnerTest {
  @TempDir Path folder;
  private TestRepository project;
  private Repository repository;
  private Repository view;
  private Store store;
  private Clock clock = Clock.systemUTC();

  @BeforeEach
  void open() {
    Tools.require("bwrap");
    project = new TestRepository(folder);
    project.write("a.txt", "old\n").commit("First");
    project.write("a.txt", "one\n").write(".gitignore", "build/\n").commit("Second");
    repository = Repository.open(host(), project.root());
    view = repository.writingObjectsTo(folder.resolve("objects"));
    store = Store.open(repository.stateDirectory());
  }

  @AfterEach
  void close() {
    if (store != null) {
      store.close();
      view.close();
      repository.close();
    }
  }

  private Host host() {
    return new Host(project.environment(), clock);
  }

  private Result run(String script, String settings, UnaryOperator<Job> adjust) {
    return run(script, settings, true, adjust);
  }

  private Result run(String script, String settings, boolean writes, UnaryOperator<Job> adjust) {
    var config =
        Config.parse(
            "[agents.mine]\ncommand = ['sh', '-c', "
                + Json.write(script)
                + "]\nbackoff = '1ms'\n"
                + settings,
            "test");
    var agent = Agents.resolve(config, "mine");
    var base = view.tree("HEAD");
    try (var runner = new AgentRunner(host(), config, store)) {
      return runner.run(
          adjust.apply(
              writes
                  ? Job.writing(agent, Role.BUILDER, base, "Do it.")
                  : Job.reading(agent, Role.REVIEWER, base, "Do it.")));
    }
  }

  private Result run(String script) {
    return run(script, "", job -> job);
  }

  @Test
  void givesBackTheTreeTheClaimTheCommitsAndTheSuggestions() {
    var result =
        run(
            """
            echo "$SURETY_ROLE $(cat) $(git rev-list --count --all) $(git status --porcelain)"
            echo two > a.txt && git commit -qam 'A hidden message' && git reset -q --hard HEAD~
            mkdir build; echo x > build/x; echo new > b.txt
            echo a diff > "$SURETY_SUGGESTIONS/1.diff"; ln -s /etc/passwd "$SURETY_SUGGESTIONS/2.diff"
            """,
            "",
            job -> job.inTrial("t1"));

    assertThat(result.run().outcome()).isEqualTo(Outcome.FINISHED);
    assertThat(result.claim()).isEqualTo("builder Do it. 1");
    assertThat(result.tree().files()).containsOnlyKeys(".gitignore", "a.txt", "b.txt");
    assertThat(result.commits())
        .contains("A hidden message", "+two")
        .doesNotContain("Initial commit");
    assertThat(result.suggestions()).containsExactly("a diff\n");
    assertThat(result.run().telemetry().costUsd()).isNull();
    assertThat(result.run().telemetry().toolCalls()).isNull();
    assertThat(new Runs(store).list(Runs.Filter.ALL.trial("t1"))).containsExactly(result.run());
    assertThat(new Runs(store).list(Runs.Filter.ALL.role(Role.SCOUT))).isEmpty();
    assertThat(host().cache().resolve("runs")).isEmptyDirectory();
    assertThat(project.git("status", "--porcelain")).isEmpty();
  }

  @Test
  void theAgentsGitStateCannotHideAnEditOrRunOutsideTheSandbox() {
    var mark = folder.resolve("ran");
    var result =
        run(
            "git update-index --assume-unchanged a.txt; echo two > a.txt; echo b.txt > .git/info/exclude; touch b.txt;"
                + " git config core.fsmonitor 'touch "
                + mark
                + "'");

    assertThat(result.tree().text("a.txt")).contains("two\n");
    assertThat(result.tree().has("b.txt")).isTrue();
    assertThat(mark).doesNotExist();
  }

  @Test
  void seesNeitherTheRepositoryNorTheCacheNorTheUsersVariables() throws IOException {
    project.environment().putAll(Map.of("GITHUB_TOKEN", "not-for-agents", "MINE", "passed"));
    var cached =
        Files.writeString(Files.createDirectories(host().cache()).resolve("answer"), "answer");
    var shown = Files.writeString(host().cache().resolve("shown"), "shown");
    var result =
        run(
            "cat %s/a.txt %s %s; echo \" $GITHUB_TOKEN$MINE\"; grep -c : /proc/net/dev"
                .formatted(project.root(), cached, shown),
            "env = ['MINE']",
            job -> job.readable(shown));

    assertThat(result.claim()).isEqualTo("shown passed\n1");
  }

  @Test
  void aReadOnlyRunCannotWrite() {
    var result = run("echo two > a.txt || echo refused; cat a.txt", "", false, job -> job);

    assertThat(result.claim()).isEqualTo("refused\none");
  }

  @Test
  void whatAPreparationAddsCanBeLeftOut() {
    var result =
        run(
            "ls packages; git status --porcelain",
            "",
            job ->
                job.prepared(files -> {
                  view.tree("HEAD~").writeTo(files.resolve("packages"));
                  job.leavingOut(List.of("packages"));
                }));

    assertThat(result.claim()).isEqualTo("a.txt");
    assertThat(result.tree().id()).isEqualTo(view.tree("HEAD").id());
  }

  @Test
  void buildersGetTheRepositorysInstructionsAndJudgesDoNot() throws IOException {
    project.write("docs/rules.md", "Use tabs. @style.md").write("docs/style.md", "No emoji.");
    Files.createSymbolicLink(project.root().resolve("AGENTS.md"), Path.of("docs/rules.md"));
    project.commit("Instruct");

    assertThat(run("cat", "instructions = 'Be brief.'", job -> job).claim())
        .isEqualTo("Be brief.\n\nUse tabs. @style.md\n\nNo emoji.\n\nDo it.");
    assertThat(run("cat", "", false, job -> job).claim()).isEqualTo("Do it.");
  }

  @Test
  void secretsAreKeptOutOfWhatIsStored() throws IOException {
    var token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0".repeat(2).substring(0, 36);
    project.environment().put("MY_KEY", "plain-looking-value");
    var result =
        run(
            "echo $MY_KEY planted-value " + token + "; echo $MY_KEY >&2; exit 3",
            "env = ['MY_KEY']",
            job -> job.secret("planted-value"));

    assertThat(result.claim()).contains("planted-value");
    assertThat(result.run().ending()).isEqualTo("failed: Ended with status 3: [redacted]");
    assertThat(
            Files.readString(new Runs(store).transcript(result.run().id()))
                + Json.write(result.run()))
        .contains("[redacted]")
        .doesNotContain("plain-looking-value", "planted-value", token);
  }

  @Test
  void theTranscriptGrowsWhileTheAgentRuns() throws IOException {
    var gate = Files.createDirectory(folder.resolve("gate"));
    var result =
        Parallel.start(() ->
            run(
                "echo working; until [ -e " + gate + "/go ]; do sleep 0.05; done",
                "timeout = '2m'",
                job -> job.readable(gate)));
    var runs = new Runs(store);
    while (!result.isDone()
        && runs.underway().stream()
            .noneMatch(run -> runs.transcript(run.id()).toFile().length() > 0)) {
      Supervisor.pause(Duration.ofMillis(20));
    }
    Files.createFile(gate.resolve("go"));

    assertThat(Parallel.result(result).run().outcome()).isEqualTo(Outcome.FINISHED);
    assertThat(runs.underway()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"75,RETRY,3,true", "77,CREDENTIALS,1,true", "69,QUOTA,1,true", "1,FAILED,1,false"})
  void onlyRetryIsRetriedAndEveryAttemptIsPaidFor(
      int status, Outcome outcome, int attempts, boolean outage) {
    var run =
        run("test -e left && exit 0; touch left; echo '{\"cost_usd\": 1}' > $SURETY_USAGE; exit "
                + status)
            .run();

    assertThat(run.outcome()).isEqualTo(outcome);
    assertThat(run.outage()).isEqualTo(outage);
    assertThat(new Runs(store).spentUsd(Runs.Filter.ALL)).isEqualTo(attempts);
  }

  @Test
  void thePriceTableFillsInAMissingCost() {
    var usage =
        "{\"input_tokens\": 3000000, \"cache_read_tokens\": 2000000, \"output_tokens\": 500000}";
    var result =
        run(
            "echo '" + usage + "' > $SURETY_USAGE",
            "model = 'acme/m-1.5'\n[prices.'m-1.5']\ninput = 2\ncache_read = 0.5\noutput = 10",
            job -> job);

    assertThat(result.run().telemetry().costUsd()).isEqualTo(2 + 1 + 5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"timeout", "silence"})
  void aLimitOnTimeEndsTheRun(String limit) {
    var run = run("sleep 600", limit + " = '1s'", job -> job).run();

    assertThat(run.outcome()).isEqualTo(Outcome.TIMEOUT);
    assertThat(run.outage()).isFalse();
    assertThat(run.telemetry().stopReason()).isEqualTo(limit);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "yes $(seq -s , 200)",
        "head -c 9000000 /dev/zero; echo; echo Done",
        "cat /dev/zero"
      })
  void aClaimPastTheLimitFailsTheRun(String script) {
    assertThat(run(script).run().ending()).isEqualTo("failed: The claim is larger than 8 MB");
  }

  @Test
  void aFloodOnStandardErrorIsStoppedAndLeavesASmallTranscript() {
    var run = run("cat /dev/zero >&2").run();

    assertThat(run.ending()).isEqualTo("failed: Stopped after printing 1 GB");
    assertThat(new Runs(store).transcript(run.id()))
        .isRegularFile()
        .matches(file -> file.toFile().length() < 2 << 20);
  }

  @Test
  void aFailureOnAMachineThatSleptIsAnOutage() {
    var time = new AtomicReference<>(Instant.now());
    InstantSource leaping = () -> time.updateAndGet(now -> now.plus(Duration.ofHours(1)));
    clock = leaping.withZone(ZoneOffset.UTC);

    assertThat(run("exit 1", "retries = 0", job -> job).run().ending())
        .isEqualTo("retry: The machine slept during the run");
  }

  @Test
  void aScriptOutsideTheRepositoryFindsItsNeighbours() throws IOException {
    var tools = Files.createDirectory(folder.resolve("tools"));
    Files.writeString(tools.resolve("words"), "found");
    var script = Files.writeString(tools.resolve("agent.sh"), "cat \"$(dirname \"$0\")/words\"");
    try (var runner = new AgentRunner(host(), Config.DEFAULTS, store)) {
      var agent = Agent.command("mine", List.of("sh", script.toString()));

      assertThat(runner.run(Job.writing(agent, Role.BUILDER, view.tree("HEAD"), "")).claim())
          .isEqualTo("found");
      assertThatThrownBy(
              () -> runner.check(Agent.command("gone", List.of("./gone.sh")), project.root()))
          .hasMessageContaining("needs ./gone.sh");
    }
  }
}
