package dev.surety.cli.gate.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallTest {
  private static final String CLAUDE = ".claude/settings.json";

  private final TestRepository repository;

  InstallTest(@TempDir Path folder) {
    repository = new TestRepository(folder);
  }

  @Test
  void removesTheFilesThatHeldNothingElse() {
    surety("install", "claude", "codex", "gemini", "pre-push");
    assertThat(surety("install", "claude").out()).contains("already in");
    assertThat(repository.git("status", "--porcelain", "-uall"))
        .contains(CLAUDE, ".codex/hooks.json", ".gemini/settings.json");

    surety("uninstall");
    assertThat(repository.git("status", "--porcelain")).isEmpty();
    assertThat(repository.root().resolve(".git/hooks/pre-push")).doesNotExist();
  }

  @Test
  void gitRefusesAPushToMainAndStillRunsTheUsersOwnHook() {
    var theirs = "#!/usr/bin/env bash\ncat >../seen\n";
    repository
        .write("hooks/pre-push", theirs)
        .run(Map.of(), "/bin/chmod", "+x", "hooks/pre-push")
        .check();
    repository.git("config", "core.hooksPath", "hooks");
    repository.git("init", "--quiet", "--bare", "../remote.git");
    repository.commit("Start");
    repository.git("push", "--quiet", "../remote.git", "main");
    var head = repository.commit("More");
    Launcher.install(repository);
    surety("install", "pre-push");
    surety("install", "pre-push");

    assertThat(repository.run(Map.of(), "git", "push", "../remote.git", "main").exits(1).err())
        .containsOnlyOnce("main is protected");
    repository.git("push", "--quiet", "../remote.git", "main:topic");
    assertThat(repository.read("../seen"))
        .isEqualTo("refs/heads/main %s refs/heads/topic %s\n", head, "0".repeat(40));
    surety("uninstall");
    assertThat(repository.read("hooks/pre-push")).isEqualTo(theirs);
  }

  private Transcript surety(String... arguments) {
    return Cli.surety(
            repository,
            Stream.concat(Stream.of("hook"), Stream.of(arguments)).toArray(String[]::new))
        .check();
  }

  @Test
  void doctorShowsTheHooksAndTheLedger() throws IOException {
    // The machine's own agents stay off the PATH, since `doctor` would start them.
    var bin = Files.createDirectory(repository.root().resolveSibling("only-git"));
    Files.createSymbolicLink(
        bin.resolve("git"),
        new Host(repository.environment(), Clock.systemUTC()).find("git").orElseThrow());
    repository.environment().put("PATH", bin.toString());
    assertThat(doctor()).containsPattern("missing +hooks").containsPattern("ok +ledger +empty");
    assertThat(repository.root().resolve(".git/surety")).doesNotExist();

    surety("install", "claude", "--observe");
    surety("install", "pre-push");
    assertThat(doctor()).containsPattern("broken +hooks +claude.*cannot be found");

    Files.createSymbolicLink(bin.resolve("surety"), bin.resolve("git"));
    assertThat(doctor())
        .containsPattern("ok +hooks +claude.*only observes")
        .containsPattern("ok +hooks +pre-push");

    repository.write(".git/surety/ledger-tips/" + "a".repeat(16), "3 " + "b".repeat(64));
    assertThat(doctor()).containsPattern("broken +ledger .*truncated");
  }

  private String doctor() {
    return Cli.surety(repository, "doctor").check().out();
  }
}
