package dev.surety.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.surety.agent.Agent;
import dev.surety.agent.Runs;
import dev.surety.base.Host;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.sandbox.Sandbox;
import dev.surety.store.Store;
import dev.surety.testkit.Await;
import dev.surety.testkit.TemporalServer;
import dev.surety.testkit.TestRepository;
import dev.surety.trial.task.AnswerKey;
import dev.surety.trial.task.Form;
import dev.surety.trial.unit.Journal;
import dev.surety.trial.unit.RunAgent;
import dev.surety.trial.unit.Spending;
import dev.surety.trial.unit.Workshop;
import io.temporal.api.workflow.v1.WorkflowExecutionInfo;
import io.temporal.client.WorkflowExecutionMetadata;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/// The adapter against a real server, with its client and its worker in this process.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterExecutorTest {
  /// Temporal warns of a larger payload, and refuses one of four times the size.
  private static final int LARGEST_PAYLOAD = 512 << 10;

  private final Queue<String> log = new ConcurrentLinkedQueue<>();
  private Path folder;
  private TestRepository project;
  private String fix;
  private Host host;
  private TemporalServer server;
  private Temporal temporal;
  private Thread worker;
  private int trials;

  @BeforeAll
  void start(@TempDir Path shared) throws IOException {
    folder = shared;
    project = new TestRepository(folder);
    project.write("a.txt", "broken").commit("Start");
    fix = project.write("a.txt", "fixed").commit("Fix");
    host = new Host(project.environment(), Clock.systemUTC());
    server = new TemporalServer(folder);
    server.start();
    temporal = Temporal.connect(host, server.address(), log::add);
    worker = worker();
  }

  @AfterAll
  void stop() throws InterruptedException {
    if (worker != null) {
      worker.interrupt();
      worker.join();
      temporal.close();
    }
    Optional.ofNullable(server).ifPresent(TemporalServer::close);
  }

  /// The units name no commit that exists, so that they cost little but their way there and back.
  /// `-Dunits=10000` makes this a benchmark.
  @Test
  void noHistoryGrowsWithTheNumberOfUnits() {
    int units = Integer.getInteger("units", 40);
    try (var client = new Client("true")) {
      var answered = new AtomicInteger();
      try (var threads = Executors.newFixedThreadPool(8)) {
        IntStream.rangeClosed(1, units)
            .forEach(repeat ->
                threads.execute(() -> {
                  if (client.executor.execute(client.run("1".repeat(40), repeat, "")).fault()
                      != null) {
                    answered.incrementAndGet();
                  }
                  log.clear();
                }));
      }
      assertThat(answered).hasValue(units);
      assertThat(temporal.history(client.trial.id(), client.trial.run())).hasSizeLessThan(20);
      var histories = closed("SuretyUnit", units);
      long events =
          histories.stream().mapToLong(WorkflowExecutionInfo::getHistoryLength).max().orElseThrow();
      long bytes =
          histories.stream()
              .mapToLong(WorkflowExecutionInfo::getHistorySizeBytes)
              .max()
              .orElseThrow();
      assertThat(bytes).isBetween(1L, (long) LARGEST_PAYLOAD);
      System.gc();
      System.out.printf(
          "%d units: largest history %d events, %d bytes; %d MB of live heap%n",
          units,
          events,
          bytes,
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20);
    }
  }

  @Test
  void aChangeAndATranscriptPastThePayloadLimitComeBackWhole() throws IOException {
    var noise = new byte[2_200_000];
    new Random(1).nextBytes(noise);
    var file = Files.write(folder.resolve("noise"), noise);
    try (var client =
        new Client("cp '%s' noise.bin; od -An -N1000000 -tx8 noise.bin".formatted(file))) {
      var attempt = client.executor.execute(client.run(fix, 1, ""));

      assertThat(Base64.getDecoder().decode(attempt.edits().getFirst().content())).isEqualTo(noise);
      var transcript = new Runs(client.store).transcript(attempt.run().id());
      assertThat(Files.readAllLines(transcript)).hasSize(1_000_000 / 16);
      assertThat(Files.getPosixFilePermissions(transcript))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
      assertThat(closed("SuretyPiece", 5))
          .allMatch(piece -> piece.getHistorySizeBytes() < LARGEST_PAYLOAD);
    }
  }

  /// The stored claim is cut at an even length, which is inside one of these characters.
  @Test
  void aClaimThatIsCutWithinACharacterIsPaidForOnce() {
    var claim = "x" + "\uD83D\uDE00".repeat(140_000);
    project.write("claim", claim);
    try (var client =
        new Client(
            "echo >> '%s'; cat '%s'"
                .formatted(folder.resolve("cut"), project.root().resolve("claim")))) {
      assertThat(client.executor.execute(client.run(fix, 1, "")).claim()).isEqualTo(claim);
      assertThat(folder.resolve("cut")).hasSize(1);
    }
  }

  @Test
  void aRunThatFailsEachTimeIsNotPaidForAgainAndAgain() throws IOException {
    try (var client = new Client("echo >> '%s/paid'".formatted(folder))) {
      blockResults(client);

      assertThatThrownBy(() -> client.executor.execute(client.run(fix, 1, "")))
          .hasMessageContaining("The workers could not do run/");
      assertThat(folder.resolve("paid")).hasSize(3);
    }
  }

  @Test
  void aRunWhoseResultTheWorkerCouldNotKeepCountsAgainstTheBudget() throws IOException {
    var script =
        "mkdir '%s/begun' || rm \"$(cat '%1$s/obstacle')\"; echo '{\"cost_usd\": 2}' > $SURETY_USAGE"
            .formatted(folder);
    try (var client = new Client(script)) {
      Files.writeString(folder.resolve("obstacle"), blockResults(client).toString());
      var unit = client.run(fix, 1, "");

      assertThat(client.executor.execute(unit).run().telemetry().costUsd()).isEqualTo(2);
      assertThat(client.executor.spending()).contains(new Spending(2, 4, 2));
      assertThat(new Journal(client.store).has(unit)).isTrue();
    }
  }

  @Test
  void aClientOnAnotherMachinePaysForNoRunTwiceEvenOnceTheTrialIsOver() {
    try (var first = new Client("true");
        var second = new Client(first.agent, first.trial.id())) {
      var paid = first.executor.execute(first.run(fix, 1, "its programs"));
      first.trial.finish();
      Await.until(() -> catchThrowable(second.roster::requireOpen) != null, log::toString);

      assertThat(second.executor.execute(second.run(fix, 1, "other programs"))).isEqualTo(paid);
    }
  }

  @Test
  void aWorkerRefusesAnAgentWhoseOwnProgramDiffers() {
    project.write("bin/agent", "#!/bin/sh\n");
    assertThat(project.root().resolve("bin/agent").toFile().setExecutable(true)).isTrue();
    project.git("add", "bin/agent");
    project.git("commit", "--quiet", "--message", "Add an agent");
    project.write("bin/agent", "#!/bin/sh\necho Not pushed.\n");

    try (var client = new Client(Agent.command("mine", List.of("bin/agent")), "own-program")) {
      Await.until(() -> !client.trial.offers().isEmpty(), log::toString);
      assertThat(client.trial.offers().toString())
          .contains("bin/agent, which is missing or differs");
    }
  }

  /// Puts a file where the worker would keep the trial's results.
  private Path blockResults(Client client) throws IOException {
    Await.until(() -> !client.trial.offers().isEmpty(), log::toString);
    return Files.createFile(
        host.cache().resolve("workers/1/trials/" + client.trial.run() + "/results"));
  }

  /// The server's list lags, so this waits until it has `count` of them.
  private List<WorkflowExecutionInfo> closed(String type, int count) {
    var query = "WorkflowType = '" + type + "' AND ExecutionStatus = 'Completed'";
    Await.until(() -> temporal.client().countWorkflows(query).getCount() >= count, log::toString);
    return temporal
        .client()
        .listExecutions(query)
        .map(WorkflowExecutionMetadata::getWorkflowExecutionInfo)
        .toList();
  }

  private Thread worker() {
    return Thread.ofPlatform()
        .daemon()
        .start(() -> {
          try {
            new Worker(host, Sandbox.require(host, true), 8, List.of(), log::add)
                .serve(server.address());
          } catch (CancellationException _) {
            // That is how it is stopped.
          }
        });
  }

  /// A client with a store of its own, as another clone has.
  private final class Client implements AutoCloseable {
    final Store store = Store.open(folder.resolve("client-" + trials++));
    final Agent agent;
    final OpenTrial trial;
    final Roster roster;
    final ClusterExecutor executor;

    Client(String script) {
      this(Agent.command("mine", List.of("sh", "-c", script)), "trial-" + trials);
    }

    Client(Agent agent, String id) {
      this.agent = agent;
      var settings = "[test]\ncommand = 'true'\n";
      var options = new Workshop.Options(Sandbox.require(host, true), true, Map.of());
      try (var repository = Repository.open(host, project.root());
          var workshop =
              new Workshop(
                  repository,
                  store,
                  Config.parse(settings, "settings"),
                  repository.commit("HEAD"),
                  options)) {
        trial =
            OpenTrial.open(
                temporal,
                id,
                Brief.of(workshop, settings, List.of(agent), project.root().toString()));
      }
      roster = new Roster(trial, log::add);
      executor =
          new ClusterExecutor(
              trial, roster, Duration.ofMinutes(1), store, Optional.empty(), log::add);
    }

    RunAgent run(String commit, int repeat, String revision) {
      var task =
          new AnswerKey(commit, List.of(), List.of(), List.of(), false, "", List.of(), "", "");
      return new RunAgent("t", agent, revision, task, Form.CI, repeat, null);
    }

    @Override
    public void close() {
      roster.close();
      trial.cancel();
      store.close();
    }
  }
}
