package dev.surety.agent.backend;

import dev.surety.agent.Outcome;
import dev.surety.agent.TokenCounts;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/// Gemini CLI's `stream-json`. It counts no turns and gives tokens only at the end, so until then
/// both come from its session files.
final class GeminiReading extends OutputReading {
  private static final Pattern RETRIED = Pattern.compile("(?m)^Attempt \\d+ failed.*Retrying");
  private static final int NO_CREDENTIALS = 41;
  private static final int TURN_LIMIT = 53;

  private final Set<String> counted = new HashSet<>();
  private String error = "";

  @Override
  void event(JsonNode event) {
    switch (text(event, "type")) {
      case "init" -> {
        model = textOrNull(event, "model");
        countTools();
      }
      case "message" -> {
        if (text(event, "role").equals("assistant")) {
          sayMore(text(event, "content"));
        }
      }
      case "tool_use" -> {
        called(text(event, "tool_name"));
        say("");
      }
      case "error" -> error = text(event, "message");
      case "result" -> result(event);
      default -> {}
    }
  }

  private void result(JsonNode result) {
    var stats = result.path("stats");
    var input = count(stats, "input_tokens");
    var total = count(stats, "total_tokens");
    if (input != null && total != null && total > 0) {
      // Thinking shows only in the total.
      tokens = new TokenCounts(input, total - input, count(stats, "cached"), null);
    }
    stats.path("models").properties().stream()
        .filter(used -> used.getValue().path("total_tokens").asLong(0) > 0)
        .max(Comparator.comparingLong(used -> used.getValue().path("total_tokens").asLong(0)))
        .ifPresent(used -> model = used.getKey());
    // The total includes the calls of sub-agents, which have no events.
    long named = countTools().values().stream().mapToLong(Long::longValue).sum();
    Optional.ofNullable(count(stats, "tool_calls"))
        .filter(all -> all > named)
        .ifPresent(all -> countTools().put("unnamed", all - named));
    stopReason = textOrNull(result, "status");
    if (!"success".equals(stopReason)) {
      error = result.has("error") ? text(result.path("error"), "message") : error;
      ending = Ending.error(0, error);
    } else if (total != null && total == 0) {
      ending =
          new Ending(
              Outcome.CONTEXT,
              "The CLI used no tokens, as when it drops a prompt that is too long",
              true);
    } else {
      ending = new Ending(Outcome.FINISHED, "", total != null && !claim().isEmpty());
    }
  }

  @Override
  Ending conclude(int exitCode, String stderr) {
    long retried = RETRIED.matcher(stderr).results().count();
    retries = toolCalls == null ? null : Long.valueOf(retried);
    if (exitCode == NO_CREDENTIALS) {
      return new Ending(
          Outcome.CREDENTIALS, stderr.replaceAll("(?m)^(YOLO|Warning).*", "").strip(), true);
    }
    if (exitCode == TURN_LIMIT) {
      stopReason = "max_turns";
      return new Ending(Outcome.FAILED, "Stopped at the turn limit", true);
    }
    if (ending == null) {
      waitingOut =
          retried > 0 && !reachedModel()
              ? new Ending(Outcome.RETRY, "The API kept failing", true)
              : null;
    } else if ("error".equals(stopReason) && exitCode >= 400 - 256) {
      // The CLI exits with the HTTP status, of which a process keeps the low byte.
      ending = Ending.error(exitCode + 256, error);
    }
    return super.conclude(exitCode, stderr);
  }

  @Override
  public Optional<String> sessionFolder() {
    return Optional.of(".gemini/tmp");
  }

  @Override
  void sessionEvent(String file, JsonNode message) {
    var used = message.path("tokens");
    var input = count(used, "input");
    var total = count(used, "total");
    if (input != null && total != null && counted.add(text(message, "id"))) {
      turns = TokenCounts.sum(turns, 1L);
      if (ending == null) {
        model = message.has("model") ? textOrNull(message, "model") : model;
        tokens = tokens.plus(new TokenCounts(input, total - input, count(used, "cached"), null));
      }
    }
  }
}
