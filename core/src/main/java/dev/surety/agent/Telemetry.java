package dev.surety.agent;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a run used. Whatever its back end does not report is null.
///
/// @param inputTokens all of the input, cache reads and writes included
/// @param outputTokens all of the output, reasoning included
/// @param notionalCost whether a subscription paid, so that the cost is only what the API would ask
/// @param firstToolMs from the start to the first tool call
/// @param retries those of the CLI that it reports, and Surety's own
/// @param model the one that answered if the CLI says, or else the one asked for
public record Telemetry(
    @Nullable Long inputTokens,
    @Nullable Long outputTokens,
    @Nullable Long cacheReadTokens,
    @Nullable Long cacheWriteTokens,
    @Nullable Double costUsd,
    boolean notionalCost,
    long durationMs,
    @Nullable Long firstToolMs,
    @Nullable Long turns,
    @Nullable Map<String, Long> toolCalls,
    @Nullable Long retries,
    @Nullable String model,
    @Nullable String version,
    @Nullable String stopReason) {

  /// This attempt and the one that retried it, as one run. Both were paid for.
  Telemetry then(Telemetry next) {
    var calls = new TreeMap<String, Long>(toolCalls == null ? Map.of() : toolCalls);
    if (next.toolCalls != null) {
      next.toolCalls.forEach((tool, count) -> calls.merge(tool, count, Long::sum));
    }
    var costs = Stream.of(costUsd, next.costUsd).filter(Objects::nonNull);
    return new Telemetry(
        TokenCounts.sum(inputTokens, next.inputTokens),
        TokenCounts.sum(outputTokens, next.outputTokens),
        TokenCounts.sum(cacheReadTokens, next.cacheReadTokens),
        TokenCounts.sum(cacheWriteTokens, next.cacheWriteTokens),
        costs.reduce(Double::sum).orElse(null),
        next.notionalCost,
        durationMs + next.durationMs,
        next.firstToolMs,
        TokenCounts.sum(turns, next.turns),
        toolCalls == null && next.toolCalls == null ? null : calls,
        TokenCounts.sum(TokenCounts.sum(retries, next.retries), 1L),
        next.model,
        next.version,
        next.stopReason);
  }
}
