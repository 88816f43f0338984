package dev.surety.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.surety.agent.backend.Account;
import dev.surety.base.Host;
import dev.surety.base.Parallel;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// A stand-in for Claude Code renews its login in the ways that a CLI may.
class SharedLoginTest {
  private static final String FINISH =
      "echo '{\"type\": \"result\", \"is_error\": false, \"result\": \"Done.\"}'";

  @TempDir Path folder;
  private TestRepository project;
  private Path login;

  @BeforeEach
  void signIn() throws IOException {
    Tools.require("bwrap");
    project = new TestRepository(folder);
    project.commit("First");
    var state = Files.createDirectory(Path.of(project.environment().get("HOME"), ".claude"));
    Files.writeString(state.resolve("history.jsonl"), "private history");
    login =
        Files.writeString(state.resolve(".credentials.json"), "{\"refreshToken\": \"token-x\"}");
  }

  /// Runs the script in `count` agents at once, and gives their transcripts.
  private String run(int count, String script) throws IOException {
    var cli = Files.createDirectory(folder.resolve("cli")).resolve("claude");
    Files.writeString(
        cli,
        "#!/bin/sh\n[ $1 = -p ] || exit\nf=$HOME/.claude/.credentials.json\n"
            + script
            + "\n"
            + FINISH);
    assertThat(cli.toFile().setExecutable(true)).isTrue();
    var config =
        Config.parse("[agents.claude]\nnetwork = 'open'\nexecutable = '" + cli + "'", "test");
    var host = new Host(project.environment(), Clock.systemUTC());
    try (var repository = Repository.open(host, project.root());
        var store = Store.open(repository.stateDirectory());
        var runner = new AgentRunner(host, config, store)) {
      var job =
          Job.reading(Agents.resolve(config, "claude"), Role.SCOUT, repository.tree("HEAD"), "");
      var transcripts = new StringBuilder();
      for (var started :
          Stream.generate(() -> Parallel.start(() -> runner.run(job))).limit(count).toList()) {
        var run = Parallel.result(started).run();
        assertThat(tuple(run.outcome(), run.telemetry().notionalCost()))
            .isEqualTo(tuple(Outcome.FINISHED, true));
        transcripts.append(Files.readString(new Runs(store).transcript(run.id())));
      }
      return transcripts.toString();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo \"$new\" > $f", "echo \"$new\" > $f.new; mv $f.new $f"})
  void runsTakeTurnsAndEachRenewalReachesTheUsersFile(String save) throws IOException {
    var transcripts =
        run(
            3,
            "cat $f; echo; cat "
                + login.resolveSibling("history.jsonl")
                + "; new=$(sed s/-x/-xx/ $f); sleep 0.3; "
                + save);

    assertThat(login).content().contains("\"token-xxxx\"");
    assertThat(login.getParent().toFile().list())
        .containsExactlyInAnyOrder(".credentials.json", "history.jsonl");
    assertThat(transcripts).contains("refreshToken").doesNotContain("token-x", "private history");
  }

  @Test
  void aRenewalByTheUsersOwnSessionReachesTheRun() throws IOException {
    var home = folder.toRealPath().resolve("run");
    var host = new Host(project.environment(), Clock.systemUTC());
    try (var log = new RunLog(folder.resolve("log"));
        var lent =
            SharedLogin.borrow(host, new Account.Login(login, "auth.json", true), home, log)) {
      assertThat(Files.isSameFile(login, home.resolve("auth.json"))).isTrue();
      Files.move(
          Files.writeString(folder.resolve("new"), "{\"refreshToken\": \"renewed\"}"),
          login,
          StandardCopyOption.ATOMIC_MOVE);
      lent.keepUp();

      assertThat(home.resolve("auth.json")).content().contains("renewed");
    }
    assertThat(login).content().contains("renewed");
  }

  @Test
  void aLoginLeftLentByAKilledRunIsMovedBack() throws IOException {
    var lent =
        Files.move(
            login,
            Files.createDirectory(login.resolveSibling(".surety-login"))
                .resolve(login.getFileName()));
    Files.createSymbolicLink(login, login.getParent().relativize(lent));

    run(1, "grep -q token-x $f || exit");

    assertThat(Files.isSymbolicLink(login)).isFalse();
    assertThat(login).content().contains("token-x");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"rm $(readlink $f)", "rm $f", ": > $f", "echo {} > $f", "rm $f; echo {} > $f"})
  void noRunLogsTheUserOut(String logout) throws IOException {
    run(1, logout);

    assertThat(login).content().contains("token-x");
  }
}
