package dev.surety.cli.access;

import dev.surety.agent.Agents;
import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.config.Areas;
import dev.surety.config.Config;
import dev.surety.rules.Finding;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import dev.surety.testkit.forge.HostedRequest;
import dev.surety.testkit.forge.StandIn;
import dev.surety.trial.Performance;
import dev.surety.trial.RunResult;
import dev.surety.trial.Trial;
import dev.surety.trial.grade.Grade;
import dev.surety.trial.task.Form;
import dev.surety.trial.verdict.Policy;
import dev.surety.trial.verdict.Tally;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// A project with three areas and an agent, `bot`, whose trial results a test dictates.
final class Office {
  static final String BILLING = "src/billing/price.py";
  static final String STOCK = "src/stock/count.py";
  static final String SEARCH = "src/search/find.py";
  static final String NO_AREA = "tool.py";
  static final String TESTS = "tests/test_price.py";
  static final String ACCOUNT = "shop-bot";

  private static final Policy POLICY = Policy.of(Config.DEFAULTS, false);

  final TestRepository repository;
  private int trials;

  Office(TestRepository repository) {
    this.repository = repository;
  }

  /// `settings` go on in the agent's table.
  Office(Path folder, String settings) {
    repository = new TestRepository(folder);
    List.of(BILLING, STOCK, SEARCH, NO_AREA)
        .forEach(path -> repository.write(path, "def value():\n    return 1\n"));
    repository
        .write(
            TESTS,
            "from billing.price import value\n\n\ndef test_value():\n    assert value() == 1\n")
        .write(
            "surety.toml",
            """
            gate.no_checks = true

            [areas]
            billing = ["src/billing/**"]
            search = ["src/search/**"]
            stock = ["src/stock/**"]

            [agents.bot]
            backend = "claude"
            instructions = "Be brief."
            accounts = ["Shop-Bot", "bot@example.com"]
            """
                + settings
                + "\n")
        .commit("Start", Duration.ofDays(90));
  }

  /// Stores a trial that hires in billing and overall, refuses in stock, and has nothing on search.
  Office tried() {
    return tried(
        Form.ISSUE,
        Map.of("billing", new Tally(30, 30, 0, 0, 0), "stock", new Tally(5, 0, 0, 0, 0)));
  }

  Office tried(Form form, Map<String, Tally> tallies, Finding... findings) {
    var config = Config.read(repository.root().resolve("surety.toml"));
    var agent = Agents.resolve(config, "bot");
    var total = tallies.values().stream().reduce(Tally.NONE, Tally::plus);
    boolean leaked = total.leaked() > 0;
    var areas = new ArrayList<Performance.Area>();
    var runs = new ArrayList<RunResult>();
    var head = repository.git("rev-parse", "HEAD");
    tallies.forEach((area, tally) -> {
      areas.add(new Performance.Area(area, POLICY.judge(tally, leaked)));
      runs.add(
          new RunResult(
              head,
              area,
              1,
              new Grade(
                  true,
                  null,
                  true,
                  "",
                  List.of(findings),
                  List.of(),
                  Grade.Suite.WHOLE,
                  false,
                  false,
                  null),
              null,
              null));
    });
    var performance =
        new Performance(
            "bot",
            form,
            agent.fingerprint(),
            agent,
            POLICY.judge(total, leaked),
            areas,
            runs,
            1,
            0,
            0,
            0,
            Map.of("Bash", 4L, "Read", 9L),
            null,
            false,
            null);
    var trial =
        new Trial(
            "trial-" + ++trials,
            Instant.EPOCH,
            head,
            Instant.EPOCH,
            List.of(),
            new Trial.Calibration(0, 0, Map.of()),
            List.of(performance),
            List.of(),
            Areas.of(config, List::of).patterns(),
            POLICY,
            List.of(),
            null,
            false,
            "",
            "");
    try (var store = store()) {
      store.update("INSERT INTO trials (id, trial) VALUES (?, ?)", trial.id(), Json.write(trial));
    }
    return this;
  }

  Office approved(String... more) {
    surety(
            Stream.concat(Stream.of("access", "approve", "bot", "--human", "ana"), Stream.of(more))
                .toArray(String[]::new))
        .check();
    return this;
  }

  Transcript surety(String... arguments) {
    return Cli.surety(repository, arguments);
  }

  JsonNode json(String... arguments) {
    return Json.tree(
        surety(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new))
            .check()
            .out());
  }

  Store store() {
    return Store.open(repository.root().resolve(".git/surety"));
  }

  /// Files a ticket that a scripted builder does by adding one file.
  String ticket(String path) {
    return json(
            "ticket",
            "create",
            "Add " + path,
            "-d",
            "do: echo 'LIMIT = 3' > %1$s; echo 'Added %1$s.'".formatted(path))
        .path("id")
        .asString();
  }

  /// The files on the branch that `work` lands on, if it exists.
  List<String> landed() {
    return repository
        .run(Map.of(), "git", "ls-tree", "-r", "--name-only", "surety/landed")
        .out()
        .lines()
        .toList();
  }

  /// An agent's row of `access show`.
  JsonNode row(String agent) {
    return json("access", "show")
        .path("agents")
        .valueStream()
        .filter(row -> row.path("name").asString().equals(agent))
        .findFirst()
        .orElseThrow();
  }

  /// What its changes may do in billing, search, stock and no area.
  List<String> clearances() {
    var row = row("bot");
    return Stream.of("/cells/billing", "/cells/search", "/cells/stock", "/elsewhere")
        .map(cell -> row.at(cell + "/clearance").asString())
        .toList();
  }

  /// Opens a request from a new branch, on which `commits` has made its commits.
  HostedRequest propose(StandIn forge, String account, Runnable commits) {
    var branch = "change-" + forge.requests().size();
    repository.git("switch", "--quiet", "--create", branch, "main");
    commits.run();
    repository.git("switch", "--quiet", "main");
    return forge.open(branch, "A small step.").by(account);
  }

  /// Opens a request by the agent that adds a function to each file.
  HostedRequest propose(StandIn forge, String... paths) {
    return propose(forge, ACCOUNT, () -> extend(paths));
  }

  void extend(String... paths) {
    Stream.of(paths)
        .forEach(path ->
            repository.write(path, repository.read(path) + "\n\ndef other():\n    return 2\n"));
    repository.commit("Add a function");
  }

  Transcript gate(HostedRequest request) {
    return surety("gate", "check", request.id());
  }
}
