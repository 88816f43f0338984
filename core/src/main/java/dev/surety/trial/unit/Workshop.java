package dev.surety.trial.unit;

import dev.surety.agent.Agent;
import dev.surety.agent.AgentRunner;
import dev.surety.agent.Traces;
import dev.surety.base.Lease;
import dev.surety.base.Sha256;
import dev.surety.config.Areas;
import dev.surety.config.Config;
import dev.surety.config.Settings;
import dev.surety.git.Commit;
import dev.surety.git.Repository;
import dev.surety.sandbox.Sandbox;
import dev.surety.store.Store;
import dev.surety.testrun.TestRequest;
import dev.surety.testrun.TestRunner;
import dev.surety.testrun.Trust;
import dev.surety.trial.grade.Grader;
import dev.surety.trial.task.AnswerKey;
import dev.surety.trial.task.Fix;
import dev.surety.trial.task.Form;
import dev.surety.trial.task.Validator;
import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/// All that one machine needs to do a trial's units. Safe to use from several threads.
public final class Workshop implements AutoCloseable {
  /// What a trial leaves to choice, besides the settings.
  ///
  /// @param cached false runs every test run anew
  /// @param drivers by back end, for agents that do not run on this machine
  public record Options(Sandbox sandbox, boolean cached, Map<String, Driver> drivers) {}

  private static final List<String> DECIDING_TABLES =
      List.of(
          "test.",
          "trial.probes",
          "trial.whole_suite",
          "trial.hide_unloadable",
          "verify.",
          "rules.");

  private final Lease objects;
  private final Repository repository;
  private final Config config;
  private final Commit head;
  private final Areas areas;
  private final Options options;
  private final TestRunner tests;
  private final AgentRunner agents;
  private final SandboxDriver local;

  /// `config` is today's, and applies to every past commit.
  public Workshop(Repository user, Store store, Config config, Commit head, Options options) {
    this.config = config;
    this.head = head;
    this.options = options;
    areas = Areas.of(config, () -> user.tree(head).files().keySet());
    tests = new TestRunner(user.host(), store, config, options.sandbox(), Trust.OWN_WORK);
    agents = new AgentRunner(user.host(), config, store, options.sandbox());
    objects = Lease.in(user.host().cache().resolve("trials"));
    repository = user.writingObjectsTo(objects.path());
    local = new SandboxDriver(agents, tests, repository);
  }

  /// A view of the user's repository that never writes to it.
  public Repository repository() {
    return repository;
  }

  public Config config() {
    return config;
  }

  public Commit head() {
    return head;
  }

  public Areas areas() {
    return areas;
  }

  public Options options() {
    return options;
  }

  /// Changes with whatever could change a validation or a grade: settings, areas, Surety itself.
  public String edition() {
    var parts =
        new ArrayList<Object>(
            List.of(
                areas.patterns(),
                options.sandbox().name(),
                build(),
                options.cached() ? "" : UUID.randomUUID()));
    for (var setting : Settings.ALL) {
      if (DECIDING_TABLES.stream().anyMatch(setting.key()::startsWith)) {
        int star = setting.key().indexOf(".*");
        var names =
            star < 0
                ? List.of("")
                : config.names(setting.key().substring(0, star).split("\\.", -1));
        names.forEach(name -> parts.add(List.of(setting.key(), name, config.get(setting, name))));
      }
    }
    return Sha256.of(parts.toString()).substring(0, 16);
  }

  public Driver driver(Agent agent) {
    return options.drivers().getOrDefault(agent.backend(), local);
  }

  /// Opens the span under which this machine's agent runs are exported.
  public Traces.Open trace(String trial) {
    var span = agents.traces().open("trial", Map.of("surety.trial.id", trial));
    local.traceWithin(span);
    return span;
  }

  public Fix fix(String commit) {
    return new Fix(repository, config, commit);
  }

  /// Runs a task's old code, as validation does first. A set-up is made from the first tree seen
  /// and agents can read it, so a machine that did not validate the task does this before it
  /// grades.
  public void setUpFor(AnswerKey task) {
    var before = fix(task.commit()).before();
    var request =
        task.testFiles().isEmpty()
            ? TestRequest.all(before)
            : TestRequest.of(before, task.testFiles());
    var _ = tests.run(request.withAttempt(1));
  }

  Validator validator(String commit) {
    return new Validator(tests, options.cached(), config, areas, fix(commit));
  }

  Grader grader(AnswerKey task) {
    var fix = fix(task.commit());
    var trust =
        Trust.agentsWorkOn(() -> List.of(fix.before(), fix.workspace(Form.ISSUE), fix.after()));
    return new Grader(tests.with(trust), options.cached(), config, areas, fix, task);
  }

  private static long build() {
    return new File(
            URI.create(
                Workshop.class.getProtectionDomain().getCodeSource().getLocation().toString()))
        .lastModified();
  }

  @Override
  public void close() {
    agents.close();
    repository.close();
    objects.close();
  }
}
