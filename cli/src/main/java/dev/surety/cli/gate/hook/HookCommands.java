package dev.surety.cli.gate.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Json;
import dev.surety.base.Scratch;
import dev.surety.cli.Command;
import dev.surety.cli.Rehearsal;
import dev.surety.cli.Session;
import dev.surety.config.Config;
import dev.surety.git.Git;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// The guard's commands.
public final class HookCommands {
  private HookCommands() {}

  public static List<Command> all() {
    return List.of(
        new InstallCommand(true),
        new InstallCommand(false),
        new HookCommand("claude", "Claude Code"),
        new HookCommand("codex", "Codex"),
        new HookCommand("gemini", "Gemini CLI"),
        new HookCommand(Hook.PRE_PUSH, "git"),
        new ExplainGuardCommand());
  }

  public static void rehearse(Rehearsal rehearsal) {
    rehearsal.write("README.md", "A project\n");
    rehearsal.commit("Start");
    rehearsal.runWithInput("{\"hook_event_name\": \"SessionStart\"}", "hook", "claude");
    rehearsal.write("README.md", "A project, described\n");
    rehearsal.runWithInput(
        "{\"hook_event_name\": \"Stop\", \"last_assistant_message\": \"Updated README.md.\"}",
        "hook",
        "claude");
  }

  /// Trains the small cache that serves calls before a tool, on commands that pass.
  public static void rehearseToolCalls(Session session) {
    try (var scratch = Scratch.create()) {
      var git =
          Git.in(session.host(), scratch.path())
              .withOptions("-c", "user.name=Surety", "-c", "user.email=surety@localhost");
      git.run("init", "--quiet", "--initial-branch=main");
      try {
        Files.writeString(
            scratch.path().resolve(Config.FILE_NAME), "[guard]\nprotected_branches = [\"main\"]\n");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      git.run("add", "--all");
      git.run("commit", "--quiet", "--no-gpg-sign", "--message", "Start");
      passCommands(session, scratch.path());
    }
  }

  private static void passCommands(Session session, Path repository) {
    for (var command :
        List.of(
            "cd \"$(pwd)\" && X=1 timeout 9 git merge main 2>&1 | tail -n 3; echo $X `date` > f",
            "git commit -m \"$(cat <<'EOF'\nMerge\nEOF\n)\" && git push -u origin topic HEAD:other",
            "for n in 1 2; do gh pr view $n; gh api repos/a/b/pulls/$n -X GET -f a=b; done",
            "python3 -c 'print(\"merge\")' | xargs grep -n x; bash -c 'printf \"%s\\n\" a'; curl -s localhost")) {
      var payload =
          Json.stream(
              json ->
                  json.writeStartObject()
                      .writeObjectPropertyStart("tool_input")
                      .writeStringProperty("command", command)
                      .writeEndObject()
                      .writeEndObject());
      var input = new ByteArrayInputStream(payload.getBytes(UTF_8));
      Hook.installedAs(
              new Session(session.host(), repository, input, session.out(), session.err()),
              List.of("hook", "claude"))
          .ifPresent(Hook::answer);
    }
  }
}
