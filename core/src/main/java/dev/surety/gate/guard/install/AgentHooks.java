package dev.surety.gate.guard.install;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// The hooks in an agent's JSON settings.
public record AgentHooks(String agent, Path file) implements Installation {
  public static final List<String> AGENTS = List.of("claude", "codex", "gemini");

  /// Longer than the deadline in `lib/hook.sh`, since an agent goes ahead when a hook times out.
  private static final int TIMEOUT_IN_SECONDS = 180;

  /// `folder` is the agent's own, such as `.claude`.
  public static AgentHooks in(Path folder, String agent) {
    return new AgentHooks(
        agent, folder.resolve(agent.equals("codex") ? "hooks.json" : "settings.json"));
  }

  /// The agent's folder for the user's settings.
  public static Path userFolder(Host host, String agent) {
    var moved =
        switch (agent) {
          case "claude" -> host.variable("CLAUDE_CONFIG_DIR");
          case "codex" -> host.variable("CODEX_HOME");
          default -> host.variable("GEMINI_CLI_HOME").map(home -> home + "/.gemini");
        };
    return moved.map(Path::of).orElse(host.home().resolve("." + agent));
  }

  @Override
  public boolean install(String command) {
    var before = read();
    var settings = before.deepCopy();
    boolean isGemini = agent.equals("gemini");
    for (var event :
        isGemini
            ? List.of("BeforeTool", "SessionStart", "AfterAgent")
            : List.of("PreToolUse", "SessionStart", "Stop")) {
      var groups = settings.withObjectProperty("hooks").withArrayProperty(event);
      var ours =
          groups
              .valueStream()
              .flatMap(group -> group.path("hooks").valueStream())
              .filter(this::isOurs)
              .toList();
      ours.forEach(hook -> ((ObjectNode) hook).put("command", command));
      if (ours.isEmpty()) {
        var group = groups.addObject();
        if (event.contains("Tool")) {
          group.put("matcher", isGemini ? "run_shell_command|mcp_.*" : "Bash|Monitor|mcp__.*");
        }
        group
            .putArray("hooks")
            .addObject()
            .put("type", "command")
            .put("command", command)
            .put("timeout", TIMEOUT_IN_SECONDS * (isGemini ? 1000 : 1));
      }
    }
    return save(before, settings);
  }

  @Override
  public boolean uninstall() {
    var before = read();
    var settings = before.deepCopy();
    if (settings.get("hooks") instanceof ObjectNode events
        && empties(
            events,
            groups -> empties(groups, group -> empties(group.path("hooks"), this::isOurs)))) {
      settings.remove("hooks");
    }
    return save(before, settings);
  }

  @Override
  public Optional<String> installed() {
    return read()
        .path("hooks")
        .path(agent.equals("gemini") ? "BeforeTool" : "PreToolUse")
        .valueStream()
        .flatMap(group -> group.path("hooks").valueStream())
        .filter(this::isOurs)
        .map(hook -> hook.path("command").asString())
        .findFirst();
  }

  /// Removes the children that match, and says whether that emptied the container.
  private static boolean empties(JsonNode container, Predicate<JsonNode> matches) {
    boolean removed = false;
    for (var children = container.iterator(); children.hasNext(); ) {
      if (matches.test(children.next())) {
        children.remove();
        removed = true;
      }
    }
    return removed && container.isEmpty();
  }

  private boolean isOurs(JsonNode hook) {
    return hook.path("command")
        .asString("")
        .matches("(.*/)?surety'? hook " + agent + "( --observe)?");
  }

  private ObjectNode read() {
    var text = Files.exists(file) ? TextInput.read(file, 8) : "";
    var hint = "Correct it, or remove its comments, and run this again. Nothing was changed.";
    try {
      var tree =
          Json.mapper()
              .reader()
              .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
              .readTree(text.isBlank() ? "{}" : text);
      var hooks = tree.path("hooks");
      boolean fits =
          hooks.isMissingNode()
              || (hooks.isObject()
                  && Stream.of("PreToolUse", "BeforeTool", "SessionStart", "Stop", "AfterAgent")
                      .allMatch(event -> !hooks.has(event) || hooks.get(event).isArray()));
      if (tree instanceof ObjectNode settings && fits) {
        return settings;
      }
      throw new UserError(
          file + " does not hold settings with a list of hooks for each event", hint);
    } catch (JacksonException e) {
      throw new UserError(file + " is not valid JSON: " + e.getOriginalMessage(), hint, e);
    }
  }

  private boolean save(ObjectNode before, ObjectNode after) {
    if (after.equals(before)) {
      return false;
    }
    var printer =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator(""))
            .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
    UserFiles.replace(
        file,
        after.isEmpty()
            ? ""
            : Json.mapper().writer().with(printer).writeValueAsString(after) + "\n",
        "rw-r--r--");
    return true;
  }
}
