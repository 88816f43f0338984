package dev.surety.testrun;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.TestSettings;
import dev.surety.git.Tree;
import dev.surety.process.Finished;
import dev.surety.sandbox.Sandbox;
import dev.surety.store.Store;
import dev.surety.testrun.suite.Setup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A tree in, per-test results out: sandboxed, and cached by content. Safe to use from several
/// threads and processes.
///
/// The installed toolchain is tried first. Set-up happens when it proves not to be enough.
public final class TestRunner {
  private static final String NO_RUNNER =
      "No test runner was detected. Set `[test] command` in surety.toml.";

  /// Part of every result's key. Raise it when ids or the stored form change.
  private static final int FORMAT = 1;

  /// How a command ends on Ctrl-C, at shutdown, or when memory runs out.
  private static final Set<Integer> KILLED = Set.of(129, 130, 137, 143);

  /// A run, and whether running it again would be a waste.
  private record Outcome(TestRun run, boolean settled) {
    Outcome(TestRun run) {
      this(
          run,
          !run.timedOut() && run.environmentError().isEmpty() && !KILLED.contains(run.exitCode()));
    }
  }

  private final Surroundings surroundings;
  private final Config config;
  private final Suites suites;
  private final RunnerCache cache;
  private final Setups setups;
  private final CachedRuns runs;
  private final Set<String> enoughAsInstalled;
  private final Trust trust;

  /// To judge a change, pass the base's `config`.
  public TestRunner(Host host, Store store, Config config, Sandbox sandbox, Trust trust) {
    this.config = config;
    this.trust = trust;
    surroundings = new Surroundings(host, config, sandbox);
    suites = new Suites(host, config, sandbox);
    cache = new RunnerCache(host);
    setups = new Setups(config, cache, new Installer(surroundings));
    runs = new CachedRuns(store);
    enoughAsInstalled = ConcurrentHashMap.newKeySet();
  }

  private TestRunner(TestRunner other, Trust trust) {
    this.trust = trust;
    config = other.config;
    surroundings = other.surroundings;
    suites = other.suites;
    cache = other.cache;
    setups = other.setups;
    runs = other.runs;
    enoughAsInstalled = other.enoughAsInstalled;
  }

  /// This runner, with all that it has learnt, for trees of another origin.
  public TestRunner with(Trust other) {
    return new TestRunner(this, other);
  }

  /// The name of the runner that the tree's tests would run with.
  public Optional<String> detect(Tree tree) {
    return suites.in(tree).map(Suite::name);
  }

  /// Those of `paths` that the tree has and that its runner can be told to run.
  public List<String> testFiles(Tree tree, Collection<String> paths) {
    return suites.in(tree).map(suite -> suite.testFiles(paths)).orElse(List.of());
  }

  public TestRun run(TestRequest request) {
    var found = suites.in(request.tree());
    if (found.isEmpty()) {
      return nothing("none").withEnvironmentError(NO_RUNNER, "");
    }
    var suite = found.get();
    var files = request.files().map(suite::testFiles);
    if (files.filter(List::isEmpty).isPresent()) {
      return nothing(suite.name());
    }
    try (var execution =
        new Execution(surroundings, cache, suite, files.orElse(List.of()), request.attempt())) {
      return request.usesCache() ? once(execution) : perform(execution).run();
    }
  }

  private TestRun once(Execution execution) {
    var key = key(execution);
    try (var _ = cache.locks().exclusive(key)) {
      return runs.find(key)
          .orElseGet(() -> {
            var outcome = perform(execution);
            if (outcome.settled()) {
              runs.add(
                  key, outcome.run(), (long) (config.get(TestSettings.CACHE_GIGABYTES) * 1e9 / 20));
            }
            return outcome.run();
          });
    }
  }

  /// Makes `directory`, which holds the files of `tree`, ready for an agent to run the tests in.
  public Prepared prepare(Tree tree, Path directory) {
    var suite =
        suites.in(tree).orElseThrow(() -> new UserError("The tests cannot be run", NO_RUNNER));
    var leased = setupOnceTried(suite);
    try {
      var root = directory.toRealPath();
      return new Workbench(
              surroundings,
              suite,
              root,
              root.resolve(".surety-tests"),
              List.of(),
              leased.map(Setups.Leased::setup))
          .prepared();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      leased.ifPresent(Setups.Leased::close);
    }
  }

  /// Runs a shell command in a fresh, set-up copy of `tree`. Standard output holds both streams.
  public Finished execute(Tree tree, String command) {
    var suite = suites.around(tree, command);
    var execution = new Execution(surroundings, cache, suite, List.of(), 0);
    var attempt =
        withPackages(
            suite,
            setup -> execution.execute(command, setup),
            finished -> finished.succeeded() ? "" : finished.stdout().text());
    return attempt.result().orElseThrow(() -> attempt.failure().orElseThrow());
  }

  /// What `work` gave, unless set-up failed first, and the failure if `work` suffered from it.
  private record Attempt<T>(Optional<T> result, Optional<SetupFailed> failure) {}

  private <T> Attempt<T> withPackages(
      Suite suite, Function<Optional<Setup>, T> work, Function<T, String> complaints) {
    Optional<T> result = Optional.empty();
    if (!startsWithSetup(suite)) {
      result = Optional.of(work.apply(Optional.empty()));
      if (!suite.missesPackages(complaints.apply(result.get()))) {
        enoughAsInstalled.add(setups.key(suite));
        return new Attempt<>(result, Optional.empty());
      }
    }
    try (var leased = setups.require(suite, trust)) {
      return new Attempt<>(Optional.of(work.apply(Optional.of(leased.setup()))), Optional.empty());
    } catch (SetupFailed failed) {
      // The checkout's packages could pass for those that a change asks for.
      boolean stale =
          failed.isOfAChange()
              && suite.ecosystems().stream()
                  .anyMatch(each -> !each.installedInCheckout(suite.project()).isEmpty());
      if (stale || config.get(TestSettings.SETUP).isPresent()) {
        return new Attempt<>(Optional.empty(), Optional.of(failed));
      }
      var fallback = result.orElseGet(() -> work.apply(Optional.empty()));
      return new Attempt<>(
          Optional.of(fallback),
          Optional.of(failed).filter(_ -> suite.missesPackages(complaints.apply(fallback))));
    }
  }

  private Outcome perform(Execution execution) {
    var attempt = withPackages(execution.suite(), execution::run, TestRunner::complaints);
    var run = attempt.result().orElseGet(() -> nothing(execution.suite().name()));
    if (attempt.failure().isEmpty()) {
      return new Outcome(run);
    }
    var failed = attempt.failure().get();
    var reason = String.valueOf(failed.getMessage());
    var log = failed.log() + "\n" + reason + "\n" + run.log();
    // The tests that could do without the missing packages still say something.
    return run.count(Status.PASSED) + run.count(Status.FAILED) > 0
        ? new Outcome(run.withLog(log), false)
        : new Outcome(run.withEnvironmentError(reason, log));
  }

  private boolean startsWithSetup(Suite suite) {
    if (config.get(TestSettings.SETUP).isPresent()
        || suite.ecosystems().stream().anyMatch(each -> each.prefersSetup(suite.project()))) {
      return true;
    }
    var made = setups.find(suite, trust);
    made.ifPresent(Setups.Leased::close);
    return made.isPresent();
  }

  /// Only a run can tell whether the installed toolchain is enough: one for each set of manifests.
  private Optional<Setups.Leased> setupOnceTried(Suite suite) {
    if (!startsWithSetup(suite) && !enoughAsInstalled.contains(setups.key(suite))) {
      var run = run(TestRequest.all(suite.project().tree()));
      run.environmentError()
          .ifPresent(reason -> {
            throw new UserError(reason, "Run `surety test --log` to see the whole output.");
          });
      enoughAsInstalled.add(setups.key(suite));
    }
    try {
      return startsWithSetup(suite) ? Optional.of(setups.require(suite, trust)) : Optional.empty();
    } catch (SetupFailed failed) {
      if (run(TestRequest.all(suite.project().tree())).environmentError().isPresent()) {
        throw failed;
      }
      return Optional.empty();
    }
  }

  private static String complaints(TestRun run) {
    return run.passed()
        ? ""
        : run.tests().values().stream()
            .filter(TestResult::wentWrong)
            .map(TestResult::message)
            .collect(Collectors.joining("\n", run.log() + "\n", ""));
  }

  private String key(Execution execution) {
    var suite = execution.suite();
    var settings =
        Stream.of(TestSettings.SETUP, TestSettings.COMMAND, TestSettings.SERVICES)
            .map(setting -> config.get(setting).toString());
    return Sha256.of(
        Json.write(
            List.of(
                FORMAT,
                suite.project().tree().id(),
                execution.files(),
                execution.attempt(),
                settings.toList(),
                suite.toolchains(),
                surroundings.identity(suite))));
  }

  private TestRun nothing(String runner) {
    return TestRun.empty(runner, surroundings.sandbox().isolates());
  }
}
