package dev.surety.agent.backend;

import dev.surety.agent.Outcome;
import dev.surety.agent.TokenCounts;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/// The events of `opencode run --format json`. No event closes a run: its last step or error does.
final class OpenCodeReading extends OutputReading {
  @Override
  void event(JsonNode event) {
    var part = event.path("part");
    switch (text(event, "type")) {
      case "step_start" -> {
        ending = null;
        say("");
        countTools();
      }
      case "text" -> sayMore(text(part, "text") + "\n");
      case "tool_use" -> called(text(part, "tool"));
      case "step_finish" -> step(part);
      case "error" -> error(event.path("error"));
      default -> {}
    }
  }

  private void step(JsonNode step) {
    var used = step.path("tokens");
    tokens =
        tokens.plus(
            TokenCounts.besideCache(
                count(used, "input"),
                TokenCounts.sum(count(used, "output"), count(used, "reasoning")),
                count(used.path("cache"), "read"),
                count(used.path("cache"), "write")));
    // A model with no known price is reported as free.
    var cost = amount(step, "cost");
    if (cost != null && cost > 0) {
      costUsd = cost + Objects.requireNonNullElse(costUsd, 0.0);
    }
    turns = TokenCounts.sum(turns, 1L);
    stopReason = textOrNull(step, "reason");
    if ("stop".equals(stopReason)) {
      ending = new Ending(Outcome.FINISHED, "", tokens.input() != null && !claim().isEmpty());
    } else if (!"tool-calls".equals(stopReason)) {
      ending =
          new Ending(
              Outcome.FAILED,
              "The model stopped for the reason: " + stopReason,
              stopReason != null);
    }
  }

  private void error(JsonNode error) {
    var data = error.path("data");
    stopReason = textOrNull(error, "name");
    var failure = Ending.error(data.path("statusCode").asInt(0), text(data, "message"));
    boolean mayPass =
        failure.outcome() == Outcome.FAILED && data.path("isRetryable").booleanValue(false);
    ending =
        switch (text(error, "name")) {
          case "ContextOverflowError" -> failure.as(Outcome.CONTEXT);
          case "ProviderAuthError" -> failure.as(Outcome.CREDENTIALS);
          default -> mayPass ? failure.as(Outcome.RETRY) : failure;
        };
  }
}
