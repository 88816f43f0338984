package dev.surety.testrun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.sandbox.Sandbox;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/// A repository with a runner for its tests.
final class Sample implements AutoCloseable {
  final TestRepository files;
  private final Repository repository;
  private final Store store;

  Sample(Path folder) {
    files = new TestRepository(folder);
    repository = Repository.open(host(), files.root());
    store = Store.open(repository.stateDirectory());
  }

  Host host() {
    return new Host(files.environment(), Clock.systemUTC());
  }

  TestRunner runner(String settings) {
    Tools.require("bwrap");
    return runner(settings, Sandbox.require(host(), false));
  }

  TestRunner runner(String settings, Sandbox sandbox) {
    return new TestRunner(
        host(), store, Config.parse("[test]\n" + settings, "surety.toml"), sandbox, Trust.OWN_WORK);
  }

  Tree commit() {
    return repository.tree(files.commit("Change"));
  }

  /// Commits, and runs all the tests.
  TestRun run(String settings) {
    return runner(settings).run(TestRequest.all(commit()));
  }

  /// Commits, and runs all the tests as an agent's change to `base`.
  TestRun runAgentsWork(Tree base) {
    return runner("").with(Trust.agentsWorkOn(() -> List.of(base))).run(TestRequest.all(commit()));
  }

  TestRun runFiles(String... chosen) {
    return runner("").run(TestRequest.of(commit(), List.of(chosen)));
  }

  Path writeInHome(String path, String text) throws IOException {
    var file = host().home().resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /// Asserts the whole outcome, as lines of "STATUS id".
  static void assertResults(TestRun run, String... expected) {
    assertThat(run.tests().values().stream().map(test -> test.status() + " " + test.id()))
        .as("%s%n%s%n%s", run.environmentError(), run.command(), run.log())
        .containsExactlyInAnyOrder(expected);
    assertThat(run.mismatch()).as(run.log()).isEmpty();
  }

  @Override
  public void close() {
    store.close();
    repository.close();
  }
}
