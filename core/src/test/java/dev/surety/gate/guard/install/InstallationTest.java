package dev.surety.gate.guard.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.UserError;
import dev.surety.git.Repository;
import dev.surety.testkit.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallationTest {
  private static final String THEIRS =
      """
      {
        "model": "opus",
        "limit": 1.50,
        "hooks": {
          "PreToolUse": [
            {
              "matcher": "Bash",
              "hooks": [
                {
                  "type": "command",
                  "command": "lint-it"
                }
              ]
            }
          ]
        },
        "allow": []
      }
      """;

  @TempDir Path folder;

  @Test
  void anAgentsSettingsAreKeptAndInstallingIsIdempotentAndCanBeUndone() throws IOException {
    var hooks = AgentHooks.in(folder, "claude");
    var real = write(folder.resolve("real.json"), THEIRS, "rw-r-----");
    Files.createSymbolicLink(hooks.file(), real);
    assertThat(hooks.installed()).isEmpty();
    assertThat(hooks.install("'/my tools/surety' hook claude --observe")).isTrue();
    assertThat(hooks.install("surety hook claude")).isTrue();
    assertThat(hooks.install("surety hook claude")).isFalse();
    assertThat(hooks.installed()).contains("surety hook claude");
    assertThat(Json.tree(Files.readString(real)).findValuesAsString("command"))
        .containsExactly(
            "lint-it", "surety hook claude", "surety hook claude", "surety hook claude");
    assertThat(hooks.uninstall()).isTrue();
    assertThat(hooks.uninstall()).isFalse();
    assertThat(real).hasContent(THEIRS);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void eachAgentGetsItsOwnFileEventsAndUnitOfTime() throws IOException {
    for (var row :
        List.of(
            "codex hooks.json PreToolUse Bash|Monitor|mcp__.* 180",
            "gemini settings.json BeforeTool run_shell_command|mcp_.* 180000")) {
      var expected = row.split(" ", -1);
      var hooks = AgentHooks.in(folder.resolve("new"), expected[0]);
      hooks.install("surety hook " + expected[0]);
      var events =
          Json.tree(Files.readString(folder.resolve("new").resolve(expected[1]))).path("hooks");
      assertThat(events.findValuesAsString("matcher")).containsExactly(expected[3]);
      assertThat(events.path(expected[2]).findValuesAsString("timeout"))
          .containsExactly(expected[4]);
      assertThat(hooks.installed()).isPresent();
      hooks.uninstall();
      assertThat(hooks.file()).doesNotExist();
    }
  }

  @Test
  void theUsersFolderIsWhereTheAgentLooksForIt() {
    var moved =
        new Host(
            Map.of("CLAUDE_CONFIG_DIR", "/a", "CODEX_HOME", "/b", "GEMINI_CLI_HOME", "/c"),
            Clock.systemUTC());
    assertThat(AgentHooks.AGENTS)
        .map(agent -> AgentHooks.userFolder(moved, agent).toString())
        .containsExactly("/a", "/b", "/c/.gemini");
    assertThat(AgentHooks.userFolder(new Host(Map.of("HOME", "/h"), Clock.systemUTC()), "codex"))
        .hasToString("/h/.codex");
  }

  @Test
  void whatIsNotUnderstoodOrNotSuretysIsLeftAlone() throws IOException {
    var hooks = AgentHooks.in(folder, "claude");
    for (var text : List.of("{ // mine\n}", "[]", "{\"hooks\": 1}", "{\"hooks\": {\"Stop\": 1}}")) {
      Files.writeString(hooks.file(), text);
      assertThatThrownBy(() -> hooks.install("surety hook claude")).isInstanceOf(UserError.class);
      assertThat(hooks.file()).hasContent(text);
    }
    Files.writeString(hooks.file(), "{\"hooks\": {\"Stop\": []}}");
    assertThat(hooks.uninstall()).isFalse();
  }

  @Test
  void gitsHookGetsABlockAboveTheUsersScript() throws IOException {
    var hook = new GitHook(folder.resolve("pre-push"));
    assertThat(hook.uninstall()).isFalse();
    hook.install("surety hook pre-push");
    assertThat(hook.file()).isExecutable().content().startsWith("#!/bin/sh\n# >>> surety\n");
    assertThat(hook.uninstall()).isTrue();
    assertThat(hook.file()).doesNotExist();
    for (var first : List.of("#!/usr/bin/env bash\n", "")) {
      write(hook.file(), first + "lint\n", "rwx------");
      assertThat(hook.install("surety hook pre-push")).isTrue();
      assertThat(hook.install("surety hook pre-push")).isFalse();
      assertThat(hook.installed()).contains("surety hook pre-push");
      assertThat(hook.file())
          .content()
          .startsWith(first + "# >>> surety\n")
          .endsWith("# <<< surety\nlint\n");
      hook.uninstall();
      assertThat(hook.file()).hasContent(first + "lint\n");
    }
  }

  @Test
  void aGitHookThatIsALinkSwitchedOffOrNoShellScriptIsLeftAlone() throws IOException {
    var script = write(folder.resolve("script"), "#!/bin/sh\n", "rwx------");
    for (var file :
        List.of(
            Files.createSymbolicLink(folder.resolve("link"), script),
            write(folder.resolve("off"), "#!/bin/sh\n", "rw-------"),
            write(folder.resolve("python"), "#!/usr/bin/python3\n", "rwx------"))) {
      assertThatThrownBy(() -> new GitHook(file).install("surety hook pre-push"))
          .isInstanceOf(UserError.class);
    }
  }

  @Test
  void gitsHookIsWhereGitLooksForIt() {
    var files = new TestRepository(folder);
    try (var repository =
        Repository.open(new Host(files.environment(), Clock.systemUTC()), files.root())) {
      assertThat(GitHook.of(repository).file())
          .isEqualTo(files.root().resolve(".git/hooks/pre-push"));
      files.git("config", "core.hooksPath", "hooks");
      assertThat(GitHook.of(repository).file()).isEqualTo(files.root().resolve("hooks/pre-push"));
    }
  }

  private static Path write(Path file, String text, String mode) throws IOException {
    return Files.setPosixFilePermissions(
        Files.writeString(file, text), PosixFilePermissions.fromString(mode));
  }
}
