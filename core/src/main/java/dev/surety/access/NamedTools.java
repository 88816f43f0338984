package dev.surety.access;

import dev.surety.agent.Agent;
import dev.surety.agent.backend.Backends;
import dev.surety.agent.backend.CommandBackend;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/// The tools of a CLI or a program, which are granted one by one.
///
/// @param used the calls seen, which are all that is known of a program with no `tools`
record NamedTools(Agent agent, Set<String> used) implements Toolbox {
  /// By back end, the tools that it has besides its usual ones.
  private static final Map<String, Set<String>> FURTHER =
      Map.of(
          "claude", Set.of("WebFetch", "WebSearch", "TodoWrite", "Skill", "StructuredOutput"),
          "codex", Set.of("web_search", "file_change", "todo_list", "collab_tool_call"),
          "gemini",
              Set.of(
                  "web_fetch",
                  "google_web_search",
                  "read_many_files",
                  "write_todos",
                  "save_memory"),
          "opencode", Set.of("webfetch", "websearch", "task", "skill", "list"));

  /// By back end, other names for one permission.
  private static final Map<String, Map<String, String>> ALIASES =
      Map.of(
          "claude", Map.of("Agent", "Task"),
          "codex", Map.of("shell", "command_execution"),
          "opencode", Map.of("write", "edit", "apply_patch", "edit"));

  /// A shell that no pattern limits, as one does in `Bash(pytest *)`.
  private static final Pattern SHELL =
      Pattern.compile("(?i)((ba)?sh|shell|command_execution|run_(shell_)?commands?)(\\(\\*\\))?");

  private static final Pattern WEB = Pattern.compile("(?i).*(web|fetch|http).*");
  private static final Pattern GIT = Pattern.compile("(?i).*(git|push|commit).*");
  private static final Pattern WRITING =
      Pattern.compile("(?i)(?!.*todo).*(write|edit|replace|patch).*");
  private static final Pattern READING = Pattern.compile("(?i).*(read|grep|glob|list).*");

  @Override
  public List<String> granted() {
    return Objects.requireNonNullElseGet(
        agent.tools(),
        () -> isProgram() ? used.stream().sorted().toList() : Backends.of(agent).usualTools());
  }

  @Override
  public List<String> covering(Set<String> calls) {
    return granted().stream()
        .distinct()
        .filter(tool ->
            calls.stream()
                .map(this::permission)
                .anyMatch(call ->
                    call.equals(permission(tool))
                        || call.startsWith(tool.replaceFirst("__\\*$", "") + "__")))
        .toList();
  }

  @Override
  public boolean knows(String tool) {
    var known = isProgram() ? granted() : Backends.of(agent).usualTools();
    return known.stream().map(this::permission).anyMatch(permission(tool)::equals)
        || FURTHER.getOrDefault(agent.backend(), Set.of()).contains(tool);
  }

  @Override
  public Optional<String> moot(String dropped, List<String> kept) {
    return kept.stream()
        .filter(SHELL.asMatchPredicate())
        .findFirst()
        .flatMap(
            shell -> shellCan(dropped).map(deed -> shell + " is a shell, which can still " + deed));
  }

  private Optional<String> shellCan(String tool) {
    if (WEB.matcher(tool).matches()) {
      return Optional.of("reach the web").filter(_ -> agent.hasOpenNetwork());
    }
    if (GIT.matcher(tool).matches()) {
      return Optional.of("commit and push");
    }
    if (WRITING.matcher(tool).matches()) {
      return Optional.of("write files");
    }
    return Optional.of("read files").filter(_ -> READING.matcher(tool).matches());
  }

  @Override
  public List<String> caveats() {
    return isProgram()
        ? List.of(
            "A command agent reports its own calls, and gets its tools in SURETY_TOOLS. Only the program can hold itself to them.")
        : List.of();
  }

  private String permission(String tool) {
    var bare = tool.replaceFirst("\\(.*", "");
    return ALIASES.getOrDefault(agent.backend(), Map.of()).getOrDefault(bare, bare);
  }

  private boolean isProgram() {
    return agent.backend().equals(CommandBackend.ID);
  }
}
