package dev.surety.agent.backend;

import dev.surety.agent.Outcome;
import dev.surety.agent.TokenCounts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/// The events of `codex exec --json`. They name no model, count no turns, leave out sub-agents and
/// give tokens only at the end, so those come from its session files.
final class CodexReading extends OutputReading {
  private static final Set<String> NOT_TOOLS =
      Set.of("agent_message", "reasoning", "error", "todo_list");

  private final Set<String> begun = new HashSet<>();
  private final Map<String, TokenCounts> sessions = new HashMap<>();

  @Override
  void event(JsonNode event) {
    switch (text(event, "type")) {
      case "thread.started" -> {
        retries = 0L;
        countTools();
      }
      case "item.started" -> item(event.path("item"), false);
      case "item.completed" -> item(event.path("item"), true);
      // Errors also appear in runs that succeed. Only `turn.failed` is a failure.
      case "error" -> {
        waitingOut = Ending.error(0, text(event, "message"));
        if (text(event, "message").startsWith("Reconnecting")) {
          retries = TokenCounts.sum(retries, 1L);
        }
      }
      case "turn.failed" -> {
        stopReason = "failed";
        ending = Ending.error(0, text(event.path("error"), "message"));
      }
      case "turn.completed" -> {
        stopReason = "completed";
        takeIfMore(tokens(event.path("usage")));
        ending =
            new Ending(
                Outcome.FINISHED,
                "",
                count(event.path("usage"), "input_tokens") != null && !claim().isEmpty());
      }
      default -> {}
    }
  }

  private void item(JsonNode item, boolean completed) {
    var type = text(item, "type");
    if (!type.equals("error")) {
      waitingOut = null;
    }
    if (type.equals("agent_message")) {
      say(text(item, "text"));
    } else if (!NOT_TOOLS.contains(type)
        && (completed ? !begun.remove(text(item, "id")) : begun.add(text(item, "id")))) {
      called(
          type.equals("mcp_tool_call")
              ? "mcp__" + text(item, "server") + "__" + text(item, "tool")
              : type);
    }
  }

  @Override
  public Optional<String> sessionFolder() {
    return Optional.of(".codex/sessions");
  }

  @Override
  void sessionEvent(String file, JsonNode event) {
    var payload = event.path("payload");
    if (text(event, "type").equals("turn_context") && model == null) {
      model = textOrNull(payload, "model");
    }
    var total = tokens(payload.path("info").path("total_token_usage"));
    if (total.input() != null && !total.equals(sessions.put(file, total))) {
      turns = TokenCounts.sum(turns, 1L);
      takeIfMore(sessions.values().stream().reduce(TokenCounts.UNKNOWN, TokenCounts::plus));
    }
  }

  private void takeIfMore(TokenCounts counted) {
    if (counted.input() != null && (tokens.input() == null || counted.input() >= tokens.input())) {
      tokens = counted;
    }
  }

  private static TokenCounts tokens(JsonNode usage) {
    return new TokenCounts(
        count(usage, "input_tokens"), count(usage, "output_tokens"),
        count(usage, "cached_input_tokens"), count(usage, "cache_write_input_tokens"));
  }
}
