package dev.surety.cli.gate.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Json;
import dev.surety.cli.Command;
import dev.surety.cli.Rehearsal;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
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
    rehearsal.write("surety.toml", "[guard]\nprotected_branches = [\"main\"]\n");
    rehearsal.commit("Start");
    rehearsal.runWithInput("{\"hook_event_name\": \"SessionStart\"}", "hook", "claude");
    rehearsal.runWithInput(
        toolCall("git push origin topic && git push; gh pr merge 7"), "hook", "claude");
    rehearsal.write("README.md", "A project\n");
    rehearsal.runWithInput(
        "{\"hook_event_name\": \"Stop\", \"last_assistant_message\": \"Added README.md.\"}",
        "hook",
        "claude");
  }

  /// A call that is read and passed. The hook's own small cache is trained on it.
  public static InputStream rehearsedCall() {
    var script =
        """
        cd "$(pwd)" && X=1 timeout 9 git merge main 2>&1 | tail -n 3; echo $X `date` > f
        git commit -m "$(cat <<'EOF'
        Merge
        EOF
        )"
        cat <<EOF >> f
        ${X} $(date)
        EOF
        if [ -f "$X" ]; then (export Y=1; f() { ls; }; f) || gh pr create -b "a\\|b"; fi
        for n in 1 2; do gh pr view $n; gh api repos/a/b/pulls/$n -X GET -f a=b; done
        python3 -c 'print("merge")' | xargs grep -n x; bash -c 'printf "%s" a'; curl -s localhost
        """;
    return new ByteArrayInputStream(toolCall(script).getBytes(UTF_8));
  }

  private static String toolCall(String command) {
    return Json.stream(json ->
        json.writeStartObject()
            .writeObjectPropertyStart("tool_input")
            .writeStringProperty("command", command)
            .writeEndObject()
            .writeEndObject());
  }
}
