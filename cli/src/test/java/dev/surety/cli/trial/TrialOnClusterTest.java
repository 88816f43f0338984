package dev.surety.cli.trial;

import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.Await;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class TrialOnClusterTest {
  private static final Duration HEARTBEAT = Duration.ofSeconds(8);
  private static final String WAIT = "until [ -e \"$0/open\" ]; do sleep 0.3; done";

  @TempDir Path folder;

  @Test
  void equalsTheLocalTrialThoughAWorkerTheServerAndTheClientAreKilled() throws IOException {
    var gate = Files.createDirectory(folder.resolve("gate"));
    var shop = shop(gate);
    var everywhere = new HashMap<>(shop.repository.environment());
    everywhere.put("MODEL_KEY", "kept-on-the-workers");
    var equipped = new HashMap<>(everywhere);
    equipped.put("PATH", withRareAgent() + ":" + Tools.path());
    var options =
        List.of("--agent", "patient", "--agent", "rare", "--form", "ci", "--repeat", "2", "--json");

    try (var machines = new Machines(folder)) {
      machines.server.start();
      var workers =
          List.of(
              machines.worker("a", everywhere),
              machines.worker("b", everywhere),
              machines.worker("c", equipped));
      var first = client(machines, shop, options, "--max-runs", "8");
      machines.await(() -> workers.stream().allMatch(worker -> worker.runs(WAIT)), workers);

      first.kill();
      machines.server.kill();
      workers.getFirst().kill();
      var outage = Instant.now();
      var open = Files.createFile(gate.resolve("open"));
      var local = local(shop, equipped, options);
      Await.until(() -> Instant.now().isAfter(outage.plus(HEARTBEAT)), () -> "the outage");
      machines.server.start();
      var second = client(machines, shop, options, "--max-runs", "8").end().check();

      var trial = Json.tree(second.out());
      assertThat(second.err())
          .contains(
              "Re-attached",
              "patient lost 1 unfinished run",
              "needs rare-agent, which is not installed");
      assertThat(trial.get("tasks")).isEqualTo(local.get("tasks"));
      assertThat(results(trial)).isEqualTo(results(local));
      assertThat(trial.at("/agents/0/solved").asInt()).isEqualTo(1);
      assertThat(transcripts("a")).as("the run that was lost").hasSize(1);
      assertThat(transcripts("b").size() + transcripts("c").size())
          .as("runs paid for")
          .isEqualTo(8);
      assertThat(transcripts("repo")).hasSize(8).anyMatch(file -> file.toFile().length() > 800_000);

      Files.delete(open);
      var alive = workers.subList(1, 3);
      var third = client(machines, shop, options, "--fresh");
      machines.await(() -> alive.stream().anyMatch(worker -> worker.runs(WAIT)), alive);
      third.process().destroy();
      assertThat(third.end().exit()).isNotZero();
      machines.await(() -> alive.stream().noneMatch(worker -> worker.runs(WAIT)), alive);

      shop.repository.environment().put("TEMPORAL_NAMESPACE", "absent");
      assertThat(shop.trial("--temporal", machines.address()).exits(1).err()).contains("absent");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"MODEL_API_KEY", "OPENAI_KEY", "ANTHROPIC_CUSTOM_HEADERS"})
  void refusesToSendACredential(String name) {
    var shop = new Shop(folder).agent("mine", "true").configure("env = { " + name + " = \"x1\" }");
    assertThat(shop.trial("--agent", "mine", "--temporal", "127.0.0.1:1").exits(1).err())
        .contains(name + " for mine would be sent to Temporal", "${NAME}");
  }

  @Test
  void saysWhatIsWrongWithTheAddress() {
    var shop = new Shop(folder);
    try (var machines = new Machines(folder)) {
      assertThat(shop.trial("--temporal", machines.address()).exits(1).err())
          .contains("Temporal at " + machines.address() + " cannot be used", "start-dev");
    }
    assertThat(Cli.surety(shop.repository, "worker", "--temporal", "http://x").exits(1).err())
        .contains("--temporal must be HOST:PORT");
  }

  /// `patient` waits for the gate. It solves one task of the two, but only if it has its key and no
  /// sight of the history, and leaves more than one payload can hold.
  private Shop shop(Path gate) {
    var shop = new Shop(folder).configure("heartbeat = \"" + HEARTBEAT.toSeconds() + "s\"");
    shop.fixDiscount();
    shop.addFeature("reorder");
    var script =
        """
        %s
        [ -n "$MODEL_KEY" ] || exit 0
        ls %2$s/repo/.git/HEAD %2$s/*/.cache/surety/workers/*/clones 2>/dev/null | grep . && exit 0
        grep -q 'price + off' %3$s || exit 0
        head -c 600000 /dev/urandom | base64 >&2
        head -c 2200000 /dev/urandom >src/shop/billing/rates.bin
        %4$s\
        """
            .formatted(WAIT, folder, Shop.PRICE, Shop.SOLVE);
    return shop.configure(
        """
        [agents.patient]
        backend = "command"
        command = ["sh", "-c", '''%s''', "%s"]
        env = { MODEL_KEY = "${MODEL_KEY}" }
        [agents.rare]
        backend = "command"
        command = ["rare-agent"]
        """
            .formatted(script, gate));
  }

  private Path withRareAgent() throws IOException {
    var tools = Files.createDirectory(folder.resolve("tools"));
    var program =
        Files.writeString(tools.resolve("rare-agent"), "#!/bin/sh\necho Nothing to do.\n");
    Files.setPosixFilePermissions(program, fromString("rwx------"));
    return tools;
  }

  private static Machines.Started client(
      Machines machines, Shop shop, List<String> options, String... more) throws IOException {
    var arguments = new ArrayList<>(shop.arguments(more));
    arguments.addAll(options);
    arguments.addAll(List.of("--temporal", machines.address()));
    return machines.surety(shop.repository.root(), shop.repository.environment(), arguments);
  }

  private JsonNode local(Shop shop, Map<String, String> environment, List<String> options) {
    var clone = new TestRepository(folder.resolve("local"));
    clone.git("pull", "--quiet", shop.repository.root().toString());
    clone.environment().putAll(environment);
    var arguments = shop.arguments(options.toArray(String[]::new));
    return Json.tree(Cli.surety(clone, arguments.toArray(String[]::new)).check().out());
  }

  /// Everything about the agents but what differs between any two trials: ids and times.
  private static JsonNode results(JsonNode trial) {
    var results = Json.mapper().createArrayNode();
    for (var agent : trial.get("agents")) {
      Stream.of("name", "solved", "tasks", "low", "high", "verdict", "areas")
          .forEach(field -> results.add(agent.required(field)));
      agent
          .get("runs")
          .forEach(
              run -> results.add(((ObjectNode) run.deepCopy()).remove(List.of("run", "evidence"))));
    }
    return results;
  }

  private List<Path> transcripts(String machine) throws IOException {
    try (var files = Files.walk(folder.resolve(machine))) {
      return files.filter(file -> file.toString().matches(".*/surety/runs/\\w+\\.log")).toList();
    }
  }
}
