package dev.surety.cli.evidence;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// A repository with a small spec, and the steps that take its ticket towards done.
final class Shop {
  static final String PATH = "specs/reset.md";
  static final String SPEC =
      """
      # Spec: Expire reset links

      Author: human:Ada Owner
      Click-test: required
      Sign-off: main

      ## Outcome
      A link stops working after 30 minutes.

      ## Scope
      The reset endpoint.

      ## Acceptance criteria
      - AC-1: The limit is 30. Verify by: `grep 30 limit`. Source: support

      ## Negative cases
      - NEG-1 (AC-1): The mail names no other limit. Verify by: manual. Source: support

      ## Risks
      Clock drift.

      ## Resource budget
      A minute.
      """;

  final TestRepository git;

  Shop(Path folder) {
    git = new TestRepository(folder);
  }

  /// Runs a command line whose arguments hold no spaces, then `more` that may.
  Transcript run(String line, String... more) {
    return Cli.surety(
        git, Stream.concat(Stream.of(line.split(" ", -1)), Stream.of(more)).toArray(String[]::new));
  }

  Transcript review(String role, String verdict, String human, String... more) {
    return run(
        "spec review " + PATH + " --role " + role + " --verdict " + verdict + " --source meeting",
        Stream.concat(Stream.of("--human", human), Stream.of(more)).toArray(String[]::new));
  }

  void acceptSpec() {
    review("adversarial", "accept", "red").check();
    review("acceptance", "accept", "blue").check();
  }

  /// Commits `spec` with the work, and attaches it to the ticket `t-1`.
  void attach(String spec) {
    git.write(PATH, spec).write("limit", "30\n");
    acceptSpec();
    git.commit("Expire links");
    run("ticket create Expire --id t-1 -a builder").check();
    run("ticket attach t-1 " + PATH).check();
  }

  void supplyEvidence() {
    run("ticket evidence t-1 --unsandboxed").check();
    run("ticket evidence t-1 --check NEG-1 --note read --agent builder").check();
  }

  List<String> missing() {
    return Json.tree(run("ticket done t-1 --check --json").out())
        .path("missing")
        .findValuesAsString("message");
  }
}
