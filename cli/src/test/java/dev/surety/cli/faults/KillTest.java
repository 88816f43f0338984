package dev.surety.cli.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.process.Program;
import dev.surety.process.Running;
import dev.surety.testkit.Patience;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `kill -9` at chosen moments. `bench/faults` kills at random ones.
class KillTest {
  @TempDir Path folder;

  @Test
  void anImportThatIsKilledLeavesNothingOfItselfAndNoLock() throws IOException {
    var git = new TestRepository(folder);
    Cli.surety(git, "ticket", "create", "Kept").check();

    try (var importing = start(git, "ticket", "import", "-")) {
      // Far more than a pipe holds, so the transaction is under way when the last write returns.
      for (int i = 0; i < 1000; i++) {
        importing
            .stdin()
            .write(
                ("{\"id\":\"i-"
                        + i
                        + "\",\"title\":\"Old\",\"notes\":\""
                        + "x".repeat(4000)
                        + "\"}\n")
                    .getBytes(UTF_8));
      }
      importing.handle().destroyForcibly();
      assertThat(importing.await().exitCode()).isEqualTo(137);
    }

    Cli.surety(git, "ticket", "create", "Later").check();
    assertThat(
            Json.tree(Cli.surety(git, "ticket", "list", "--json").out())
                .findValuesAsString("title"))
        .containsExactlyInAnyOrder("Kept", "Later");
  }

  @Test
  void anAgentWithNoNamespaceEndsWithSuretyAndOnlyThenIsItsWorkspaceCleaned()
      throws InterruptedException {
    Tools.require("setsid");
    var git = new TestRepository(folder);
    git.write("surety.toml", "agents.slow.command = ['sh', '-c', 'setsid sleep 600 & sleep 600']")
        .commit("Start");
    var runs = folder.resolve("home/.cache/surety/runs");

    try (var canary = start(git, "canary", "--unsandboxed")) {
      Supplier<List<ProcessHandle>> sleepers =
          () -> canary.handle().descendants().filter(KillTest::sleeps).toList();
      Patience.until("the agent is at work", () -> sleepers.get().size() == 2);
      var agent = sleepers.get();
      assertThat(Cli.surety(git, "clean").check().out()).contains("1 in use");
      assertThat(runs).isNotEmptyDirectory();

      canary.handle().destroyForcibly();

      Patience.until("the agent has ended", () -> agent.stream().noneMatch(KillTest::sleeps));
    }
    Cli.surety(git, "clean").check();
    assertThat(runs).isEmptyDirectory();
  }

  @Test
  void aSyncGetsPastTheLockOfAGitThatWasKilled() {
    var git = StoreFixture.unpack(folder);
    git.git("init", "--quiet", "--bare", "../remote.git");
    git.git("remote", "add", "origin", "../remote.git");
    Cli.surety(git, "ledger", "sync").check();
    Cli.surety(git, "ticket", "signoff", "t-spec", "--human", "chief").check();
    git.git("for-each-ref", "--format=%(refname)", "refs/surety/remotes")
        .lines()
        .forEach(ref -> git.write(".git/" + ref + ".lock", ""));

    assertThat(
            Json.tree(Cli.surety(git, "ledger", "sync", "--json").check().out())
                .path("sent")
                .asInt())
        .isOne();
  }

  private static boolean sleeps(ProcessHandle process) {
    return process.info().commandLine().orElse("").matches("\\S*sleep 600");
  }

  private static Running start(TestRepository git, String... arguments) {
    return Program.of(new Host(git.environment(), Clock.systemUTC()), Cli.asProcess())
        .with(List.of(arguments))
        .in(git.root())
        .withDeadline(Duration.ofMinutes(5))
        .start();
  }
}
