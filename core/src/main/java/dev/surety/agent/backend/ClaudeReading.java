package dev.surety.agent.backend;

import dev.surety.agent.Outcome;
import dev.surety.agent.TokenCounts;
import java.time.Instant;
import tools.jackson.databind.JsonNode;

/// Claude Code's `stream-json`.
final class ClaudeReading extends OutputReading {
  private String errorKind = "";
  private boolean usageLimitReached;
  private boolean answered;

  @Override
  void event(JsonNode event) {
    switch (text(event, "type")) {
      case "system" -> system(event);
      case "assistant" -> assistant(event);
      case "rate_limit_event" -> rateLimit(event.path("rate_limit_info"));
      case "result" -> result(event);
      default -> {}
    }
  }

  @Override
  public synchronized boolean reachedModel() {
    return answered;
  }

  private void system(JsonNode event) {
    if (text(event, "subtype").equals("init")) {
      model = textOrNull(event, "model");
      version = textOrNull(event, "claude_code_version");
      retries = TokenCounts.sum(retries, 0L);
      countTools();
    } else if (text(event, "subtype").equals("api_retry")) {
      retries = TokenCounts.sum(retries, 1L);
      int status = event.path("error_status").asInt(0);
      var error = Ending.error(status, "The API kept failing: " + text(event, "error"));
      waitingOut = status == 0 ? error.as(Outcome.RETRY) : error;
    }
  }

  private void assistant(JsonNode event) {
    var message = event.path("message");
    // The CLI words its own errors as messages of this model.
    if (text(message, "model").equals("<synthetic>")) {
      errorKind = text(event, "error");
      return;
    }
    answered = true;
    waitingOut = null;
    errorKind = "";
    boolean isSubagent = event.path("parent_tool_use_id").isString();
    if (!isSubagent) {
      model = textOrNull(message, "model");
    }
    for (var block : message.path("content")) {
      if (text(block, "type").equals("tool_use")) {
        called(text(block, "name"));
      } else if (!isSubagent && text(block, "type").equals("text")) {
        say(text(block, "text"));
      }
    }
  }

  private void rateLimit(JsonNode limit) {
    usageLimitReached = text(limit, "status").equals("rejected");
    var seconds = count(limit, "resetsAt");
    resumeAt =
        usageLimitReached && seconds != null && seconds < 1L << 34
            ? Instant.ofEpochSecond(seconds)
            : null;
  }

  private void result(JsonNode result) {
    // `usage` leaves out sub-agents, and is zero after a budget stop.
    tokens = TokenCounts.UNKNOWN;
    for (var used : result.path("modelUsage")) {
      tokens =
          tokens.plus(
              TokenCounts.besideCache(
                  count(used, "inputTokens"), count(used, "outputTokens"),
                  count(used, "cacheReadInputTokens"), count(used, "cacheCreationInputTokens")));
    }
    costUsd = tokens.input() == null ? null : amount(result, "total_cost_usd");
    turns = count(result, "num_turns");
    stopReason =
        textOrNull(result, result.has("terminal_reason") ? "terminal_reason" : "stop_reason");
    // `subtype` is "success" on every API failure.
    if (result.path("is_error").booleanValue(false)) {
      ending = failure(result);
    } else if (result.path("is_error").isBoolean() && result.path("result").isString()) {
      say(text(result, "result"));
      ending = new Ending(Outcome.FINISHED, "", tokens.input() != null);
    }
  }

  private Ending failure(JsonNode result) {
    var message =
        result.has("result") ? text(result, "result") : result.path("errors").path(0).asString("");
    var error = Ending.error(result.path("api_error_status").asInt(0), message);
    if (text(result, "subtype").startsWith("error_max")) {
      stopReason = text(result, "subtype").contains("budget") ? "max_cost" : "max_turns";
      return error.as(Outcome.FAILED);
    }
    if ("prompt_too_long".equals(stopReason)) {
      return error.as(Outcome.CONTEXT);
    }
    return switch (errorKind) {
      case "authentication_failed" ->
          error.outcome() == Outcome.RETRY ? error : error.as(Outcome.CREDENTIALS);
      case "billing_error" -> error.as(Outcome.QUOTA);
      case "rate_limit" ->
          error.as(
              usageLimitReached || error.outcome() == Outcome.QUOTA
                  ? Outcome.QUOTA
                  : Outcome.RETRY);
      case "server_error" -> error.as(Outcome.RETRY);
      default -> error;
    };
  }
}
