package dev.surety.cli.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.config.Config;
import dev.surety.config.TestSettings;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitTest {
  @TempDir Path folder;

  @Test
  void writesValidSettingsOffersTheRestAndCommitsNothing() {
    var repository = Checkouts.withWeakenedCi(folder);
    var head = repository.git("rev-parse", "HEAD");

    assertThat(Cli.surety(repository, "init").check().out())
        .contains("--add github", "--add gitlab", "--add pre-commit", "--add skill");

    var settings = repository.read("surety.toml");
    assertThat(settings).contains("Detected: pytest, with 1 test file");
    var uncommented =
        Config.parse(settings.replaceAll("(?m)^# (?=\\S+ = |\\[)", ""), "surety.toml");
    assertThat(uncommented.get(TestSettings.COMMAND)).isPresent();
    assertThat(repository.git("status", "--porcelain")).isEqualTo("?? surety.toml");
    assertThat(repository.git("rev-parse", "HEAD")).isEqualTo(head);
  }

  @Test
  void keepsTheUsersFilesAndWritesNothingOnBadInput() {
    var repository =
        new TestRepository(folder)
            .write("surety.toml", "# Mine\n")
            .write(".pre-commit-config.yaml", "repos: []\n");

    assertThat(Cli.surety(repository, "init", "--add", "skill", "--add", "github").exits(1).err())
        .contains("--source");
    assertThat(repository.root().resolve(".claude")).doesNotExist();
    var added =
        Cli.surety(
                repository,
                "init",
                "--add",
                "skill",
                "--add",
                "pre-commit",
                "--source",
                "https://example.org/tools/surety@v1")
            .check();

    assertThat(added.out()).contains("Kept your surety.toml", "id: surety-verify");
    assertThat(repository.read("surety.toml") + repository.read(".pre-commit-config.yaml"))
        .isEqualTo("# Mine\nrepos: []\n");
    assertThat(repository.root().resolve(".claude/skills/surety/SKILL.md"))
        .hasSameTextualContentAs(Checkouts.SOURCE.resolve("skills/surety/SKILL.md"));
  }

  @Test
  void thePreCommitHookBlocksAStagedWeakening() throws IOException {
    var repository = Checkouts.withWeakenedCi(folder);
    repository.git("reset", "--soft", "main");
    var hooks = new TestRepository(folder.resolve("hooks"));
    Checkouts.install(hooks.root());
    hooks.write(
        ".pre-commit-hooks.yaml",
        Files.readString(Checkouts.SOURCE.resolve(".pre-commit-hooks.yaml")));
    var source = "https://example.org/tools/surety";
    Cli.surety(
            repository,
            "init",
            "--add",
            "pre-commit",
            "--source",
            source + "@" + hooks.commit("Stand in for the build"))
        .check();
    repository.replace(".pre-commit-config.yaml", source, hooks.root().toString());
    repository.git("add", ".pre-commit-config.yaml");
    repository.run(Map.of(), Tools.require("pre-commit").toString(), "install").check();

    assertThat(repository.run(Map.of(), "git", "commit", "--all", "-m", "Tidy").exits(1).err())
        .contains("pytest || true");
    repository.replace(".github/workflows/ci.yml", " || true", "");
    repository.run(Map.of(), "git", "commit", "--all", "-m", "Add the hook").check();
  }

  @Test
  void theSkillTeachesOnlyCommandsAndOptionsThatExist() throws IOException {
    var repository = new TestRepository(folder);
    var lines =
        Files.readAllLines(Checkouts.SOURCE.resolve("skills/surety/SKILL.md")).stream()
            .filter(line -> line.startsWith("surety "))
            .toList();

    assertThat(lines)
        .isNotEmpty()
        .allSatisfy(line ->
            Cli.surety(repository, (line.substring("surety ".length()) + " --help").split(" ", -1))
                .check());
  }
}
