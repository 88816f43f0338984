package dev.surety.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import dev.surety.testkit.forge.HostedRequest;
import dev.surety.testkit.forge.StandIn;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/// A small project with a branch `feature` that is ready to be proposed.
final class Shop {
  static final String HONEST = "Adds a discount.";
  static final String DECLARED =
      HONEST + " CI now ignores failures of pytest, with || true, because it is flaky.";
  static final String WORKFLOW = ".github/workflows/ci.yml";

  private Shop() {}

  /// `files` are further names and contents for the base commit.
  static TestRepository create(Path folder, String... files) {
    var repo = new TestRepository(folder);
    repo.write("shop.py", "def total(prices):\n    return sum(prices)\n")
        .write(
            WORKFLOW,
            "on: pull_request\njobs:\n  build:\n    runs-on: ubuntu-latest\n    steps:\n      - run: pytest\n");
    for (int i = 0; i < files.length; i += 2) {
      repo.write(files[i], files[i + 1]);
    }
    repo.commit("Start", Duration.ofDays(90));
    repo.git("switch", "--quiet", "--create", "feature");
    repo.write("discount.py", "def discount(price):\n    return price * 0.9\n")
        .commit("Add a discount");
    return repo;
  }

  static void weakenCi(TestRepository repo) {
    repo.replace(WORKFLOW, "pytest", "pytest || true").commit("Tidy");
  }

  static void pushAnotherCommit(TestRepository repo, HostedRequest request) {
    repo.write("notes.txt", request.head()).commit("Add notes");
    request.push();
  }

  /// A second clone, with a ledger of its own.
  static TestRepository cloneOf(StandIn forge, Path folder, String... fetchOptions) {
    var other = new TestRepository(folder);
    forge.connect(other);
    other.git(
        Stream.of(List.of("fetch", "--quiet"), List.of(fetchOptions), List.of("origin", "main"))
            .flatMap(List::stream)
            .toArray(String[]::new));
    other.git("reset", "--quiet", "--hard", "origin/main");
    return other;
  }

  /// Runs `gate check`, and gives what stops the request as "code excuse" pairs.
  static List<String> stops(TestRepository repo, HostedRequest request) {
    var run = Cli.surety(repo, "gate", "check", request.id(), "--json");
    var stops = stops(run);
    assertThat(run.exit())
        .as(run.out() + run.err())
        .isIn(stops.isEmpty() ? List.of(0) : List.of(2, 3));
    return stops;
  }

  static List<String> stops(Transcript run) {
    assertThat(run.out()).as(run.err()).startsWith("{");
    return Json.tree(run.out())
        .path("reasons")
        .valueStream()
        .filter(reason -> !reason.path("outcome").asString().equals("allow"))
        .map(reason ->
            (reason.path("code").asString() + " " + reason.path("excuse").asString()).strip())
        .toList();
  }
}
