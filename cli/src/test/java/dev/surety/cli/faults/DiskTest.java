package dev.surety.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.sandbox.Shell;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Real file systems that are full or read-only, in a mount namespace of the test's own.
class DiskTest {
  @TempDir Path folder;

  @Test
  void aFullStoreRefusesAWriteAndKeepsWhatItHad() {
    var git = new TestRepository(folder);
    Cli.surety(git, "ticket", "create", "Kept").check();
    git.write("long.txt", "x".repeat(900_000));

    var run =
        within(
            git,
            List.of("--size", "1000000", "--tmpfs", folder + "/small"),
            "cp -R .git/surety ../small && mv .git/surety ../old && ln -s ../../small/surety .git/surety;"
                + " surety ticket create Lost --body-file long.txt; status=$?;"
                + " rm .git/surety; cp -R ../small/surety .git; exit $status");

    assertThat(run.exits(1).err()).contains("its disk is full", "hint: Make room").hasLineCount(2);
    assertThat(Cli.surety(git, "ticket", "export").check().out()).contains("Kept").hasLineCount(1);
    Cli.surety(git, "ledger", "verify").check();
  }

  @Test
  void aFullCacheIsHeldAgainstNeitherTheAgentNorTheTests() {
    var git = new TestRepository(folder);
    git.write(
            "surety.toml",
            "test.command = 'head -c 5000000 /dev/zero >built'\nagents.mine = { command = ['sh', '-c', 'head -c 5000000 /dev/zero >built'], retries = 0 }")
        .commit("Start");

    var run =
        within(
            git,
            List.of("--size", "4000000", "--tmpfs", folder + "/home/.cache"),
            "surety canary --unsandboxed --json; surety test --unsandboxed");

    assertThat(run.out()).contains("\"status\":\"untested\"", "disk was full");
    assertThat(run.exits(1).err()).contains("No space left", "hint: Make room");
    Cli.surety(git, "test", "--unsandboxed").check();
  }

  @Test
  void aReadOnlyStoreIsNamedAndSoIsOutputThatWasLost() {
    var git = new TestRepository(folder);
    Cli.surety(git, "ticket", "create", "Kept").check();
    var store = git.root() + "/.git/surety";

    assertThat(
            within(git, List.of("--ro-bind", store, store), "surety ticket create Lost")
                .exits(1)
                .err())
        .contains("it is read-only")
        .hasLineCount(2);
    assertThat(within(git, List.of(), "surety ticket export >/dev/full").exits(1).err())
        .contains("output could not be written: No space left");
  }

  private static Transcript within(TestRepository git, List<String> mounts, String script) {
    var command =
        new ArrayList<>(List.of(Tools.require("bwrap").toString(), "--dev-bind", "/", "/"));
    command.addAll(mounts);
    command.addAll(
        List.of("sh", "-c", "surety() { " + Shell.line(Cli.asProcess()) + " \"$@\"; }; " + script));
    return git.run(Map.of(), command.toArray(String[]::new));
  }
}
