package dev.surety.cli.test;

import dev.surety.base.Scratch;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.git.Checkout;
import dev.surety.git.Git;
import dev.surety.git.Repository;
import dev.surety.sandbox.Sandbox;
import dev.surety.testrun.TestRequest;
import dev.surety.testrun.TestRun;
import dev.surety.testrun.TestRunner;
import dev.surety.testrun.Trust;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;

/// `surety test`
final class TestCommand implements Command {
  private static final Flag FRESH =
      Flag.toggle("fresh", "Run even if the result is cached, and cache nothing.");
  private static final Flag REPEAT =
      Flag.value(
          "repeat", "N", "Run N times, each under another hash seed, and name the unstable tests.");
  private static final Flag LOG = Flag.toggle("log", "Also print the runner's own output.");

  @Override
  public Usage usage() {
    return new Usage(
        "test",
        "[REV] [FILE...]",
        "Run the tests of a commit, or of the working tree, in the sandbox.",
        "surety test HEAD~1 tests/test_cart.py",
        FRESH,
        REPEAT,
        LOG,
        TestCommands.UNSANDBOXED);
  }

  @Override
  public Exit run(Invocation call) {
    int repeat = call.count(REPEAT).orElse(1);
    if (repeat < 1 || repeat > 1000) {
      throw call.misuse("--repeat must be between 1 and 1000");
    }
    var sandbox = Sandbox.require(call.host(), call.has(TestCommands.UNSANDBOXED));
    var runner = new TestRunner(call.host(), call.store(), call.config(), sandbox, trust(call));
    try (var scratch = Scratch.create();
        var view = call.repository().writingObjectsTo(scratch.path())) {
      var request = request(call, view, runner);
      var runs = new ArrayList<TestRun>();
      var elapsed = new ArrayList<Duration>();
      for (int attempt = 0; attempt < repeat; attempt++) {
        call.err()
            .progress(
                "Running the tests"
                    + (repeat > 1 ? " (" + (attempt + 1) + " of " + repeat + ")" : ""));
        long start = System.nanoTime();
        var run = runner.run((call.has(FRESH) ? request.uncached() : request).withAttempt(attempt));
        elapsed.add(Duration.ofNanos(System.nanoTime() - start));
        runs.add(run);
        if (call.has(LOG)) {
          call.err().line(run.log());
        }
        if (run.environmentError().isPresent()) {
          var hint = call.has(LOG) ? "" : "`surety test --log` shows the whole output, and ";
          throw new UserError(
              run.environmentError().get(), hint + "`surety doctor` shows what is missing.");
        }
      }
      var report = TestReport.of(request.tree(), runs, elapsed);
      call.print(report, report::render);
      return report.passed() ? Exit.OK : Exit.REFUSED;
    }
  }

  /// The checkout and its history are the user's own. Any other commit may be anyone's.
  private static Trust trust(Invocation call) {
    var repository = call.repository();
    return call.operands().stream()
        .findFirst()
        .flatMap(repository::findCommit)
        .filter(commit ->
            repository
                .findCommit("HEAD")
                .flatMap(head -> repository.mergeBase(head.id(), commit.id()))
                .filter(commit.id()::equals)
                .isEmpty())
        .map(commit -> Trust.changeTo(() -> Trust.mainLine(repository, call.config(), commit)))
        .orElse(Trust.OWN_WORK);
  }

  private static TestRequest request(Invocation call, Repository view, TestRunner runner) {
    var operands = call.operands();
    boolean namesRevision =
        !operands.isEmpty()
            && (view.findCommit(operands.getFirst()).isPresent()
                || !Files.exists(call.directory().resolve(operands.getFirst())));
    var tree =
        namesRevision
            ? view.tree(operands.getFirst())
            : view.isBare() ? view.tree("HEAD") : Checkout.working(view);
    var named = operands.subList(namesRevision ? 1 : 0, operands.size());
    if (named.isEmpty()) {
      return TestRequest.all(tree);
    }
    var here = Path.of(Git.in(call.host(), call.directory()).run("rev-parse", "--show-prefix"));
    var all = runner.testFiles(tree, tree.files().keySet());
    var files = new ArrayList<String>();
    for (var name : named) {
      var path = view.root().resolve(here).resolve(name).normalize();
      var below = all.stream().filter(file -> view.root().resolve(file).startsWith(path)).toList();
      if (below.isEmpty()) {
        throw call.misuse(name + " is not a test file, or a folder with one");
      }
      files.addAll(below);
    }
    return TestRequest.of(tree, files);
  }
}
