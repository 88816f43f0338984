package dev.surety.cli.faults;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import dev.surety.testkit.forge.GitHubStandIn;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/// A project in which every command that writes has something to do. Its agents are one script of
/// its own, so nothing that Surety stores about them names a path of this machine.
final class BusyShop implements AutoCloseable {
  static final String SPEC =
      """
      # Spec: Charge 20% tax
      Author: human:owner
      Click-test: required
      Sign-off: main

      ## Outcome
      Orders are taxed, in cafés too.

      ## Scope
      The rate.

      ## Acceptance criteria
      - AC-1: The rate is 20. Verify by: `grep 20 src/rate.sh`. Source: the law

      ## Negative cases
      - NEG-1 (AC-1): No receipt shows another rate. Verify by: manual. Source: the law

      ## Risks
      Rounding.

      ## Resource budget
      A minute.
      """;

  private static final String AGENT =
      """
      prompt=$(cat)
      echo '{"cost_usd": 0.01, "tool_calls": {"edit": 1}}' >"$SURETY_USAGE"
      case $SURETY_ROLE:$prompt in
        canary:*) echo CANARY_OK >canary.txt; echo Done. ;;
        builder:*"do: "*) eval "$(printf '%s\\n' "$prompt" | sed -n 's/^do: //p')" ;;
        builder:*) echo 'rate() { echo 20; }' >src/rate.sh; echo 'Corrected src/rate.sh.' ;;
        *"CLAIM OF A"*) echo '{"dimensions": {"scope": "A"}, "winner": "A"}' ;;
        *) echo '{"verdict": "accept", "findings": []}' ;;
      esac
      """;

  private static final String RUNNER =
      """
      status=0
      {
        echo '<testsuite>'
        for test in tests/*.sh; do
          if sh "$test" >&2; then end=; else end='<failure/>' status=1; fi
          echo "<testcase file='$test' name='holds'>$end</testcase>"
        done
        echo '</testsuite>'
      } >"$1"
      exit $status
      """;

  private static final String SETTINGS =
      """
      test.command = "sh run-tests {report}"
      trial = { bar = 0.1, probes = 2 }
      gate.no_checks = true
      work.attempts = 1
      ab = { dimensions = "scope", judge = "judge" }
      roles = { builder = "maker", guardian = "judge" }
      agents.maker = { command = ["sh", "agent.sh"], retries = 0 }
      agents.judge = { command = ["sh", "agent.sh"], retries = 0 }

      [agents.bot]
      command = ["sh", "agent.sh"]
      tools = ["edit", "shell"]
      accounts = "shop-bot"
      retries = 0
      """;

  private static final String WORKFLOW = ".github/workflows/ci.yml";

  final TestRepository git;
  final GitHubStandIn forge;

  /// What `gate waive 1` can excuse.
  final String excuse;

  BusyShop(Path folder) {
    Tools.require("bwrap");
    git = new TestRepository(folder);
    git.write("agent.sh", AGENT)
        .write("run-tests", RUNNER)
        .write("surety.toml", SETTINGS)
        .write(
            WORKFLOW,
            "on: pull_request\njobs:\n  build:\n    runs-on: ubuntu-latest\n    steps:\n      - run: pytest\n")
        .write("src/rate.sh", "rate() { echo 2; }\n")
        .write("tests/test_loads.sh", ". ./src/rate.sh\n")
        .write("tax.md", SPEC)
        .commit("Open the shop", Duration.ofDays(60));
    git.write("src/rate.sh", "rate() { echo 20; }\n")
        .write("tests/test_rate.sh", ". ./src/rate.sh\ntest \"$(rate)\" = 20\n")
        .commit("Fix the rate of tax", Duration.ofDays(30));
    forge = new GitHubStandIn(git);
    git.git("switch", "--quiet", "--create", "tidy");
    git.replace(WORKFLOW, "pytest", "pytest || true").commit("Tidy");
    git.git("switch", "--quiet", "main");
    forge.open("tidy", "Tidies up.");
    excuse =
        Json.tree(run("gate check 1 --json").exits(2).out()).at("/reasons/0/excuse").asString();
  }

  /// Runs a command line whose arguments hold no spaces, then `more` that may.
  Transcript run(String line, String... more) {
    return Cli.surety(
        git, Stream.concat(Stream.of(line.split(" ", -1)), Stream.of(more)).toArray(String[]::new));
  }

  void all(String... lines) {
    Stream.of(lines).forEach(line -> run(line).check());
  }

  /// Files a ticket whose builder runs `script`.
  void ticket(String id, String script) {
    run("ticket create " + id + " --id " + id + " -d", "do: " + script).check();
  }

  /// Brings the ticket `t-spec` to where only `ticket done` is left.
  void vouch() {
    all(
        "spec review tax.md --role adversarial --verdict accept --human red --source meeting",
        "spec review tax.md --role acceptance --verdict accept --human blue --source meeting");
    git.commit("Review the spec");
    git.write("../receipt.png", "\0A receipt");
    all(
        "ticket create Tax --id t-spec -a clerk",
        "ticket attach t-spec tax.md",
        "ticket evidence t-spec",
        "ticket evidence t-spec --check NEG-1 --file ../receipt.png --human green",
        "ticket click-test t-spec --deployed HEAD --result pass --human tester",
        "ticket signoff t-spec --human lead");
  }

  @Override
  public void close() {
    forge.close();
  }
}
