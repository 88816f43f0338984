package dev.surety.agent.backend;

import dev.surety.agent.Outcome;
import dev.surety.agent.Telemetry;
import dev.surety.agent.TokenCounts;
import dev.surety.base.Json;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/// One run's output, read as it arrives. A subclass for each CLI fills in what that CLI reports,
/// and the rest stays unknown. Safe to use from several threads.
public abstract class OutputReading {
  /// Stands in for a line that was dropped.
  public static final String LINE_TOO_LONG = "[a line of over 8 MB is left out]";

  public static final String CLAIM_TOO_LONG = "The claim is larger than 8 MB";

  private static final int LONGEST_CLAIM = 8 << 20;
  private static final int MOST_TOOLS = 100;

  TokenCounts tokens = TokenCounts.UNKNOWN;
  @Nullable Double costUsd;
  @Nullable Long turns;
  @Nullable Long retries;
  @Nullable String model;
  @Nullable String version;
  @Nullable String stopReason;
  @Nullable Instant resumeAt;
  @Nullable Map<String, Long> toolCalls;

  /// Set by the event that closes the run.
  @Nullable Ending ending;

  /// The error that the CLI was sitting out when it last printed.
  @Nullable Ending waitingOut;

  private final StringBuilder claim = new StringBuilder();
  private boolean claimIsCut;
  private long elapsedMs;
  private @Nullable Long firstToolMs;

  abstract void event(JsonNode event);

  /// Where the CLI keeps session files below its home, if they tell more than its output.
  public Optional<String> sessionFolder() {
    return Optional.empty();
  }

  void sessionEvent(String file, JsonNode event) {}

  void text(String line) {
    object(line).ifPresent(this::event);
  }

  /// Decides the ending once the process is gone.
  Ending conclude(int exitCode, String stderr) {
    return ending == null ? Ending.cutShort(exitCode, stderr) : ending;
  }

  public final synchronized void line(String line, long sinceStartMs) {
    elapsedMs = sinceStartMs;
    text(line);
  }

  public final synchronized void sessionLine(String file, String line) {
    object(line).ifPresent(event -> sessionEvent(file, event));
  }

  public final synchronized Ending end(int exitCode, String stderr) {
    var end = conclude(exitCode, stderr);
    if (ending == null && waitingOut != null && waitingOut.outcome().isOutage()) {
      return waitingOut;
    }
    if (end.outcome() == Outcome.FINISHED && (exitCode != 0 || claimIsCut)) {
      var reason = claimIsCut ? CLAIM_TOO_LONG : "Ended with status " + exitCode;
      return new Ending(Outcome.FAILED, reason, end.parsed());
    }
    return end;
  }

  /// Whether the CLI has reported its end, after which no limit needs enforcing.
  public final synchronized boolean isComplete() {
    return ending != null;
  }

  /// Whether a model is known to have answered.
  public synchronized boolean reachedModel() {
    return tokens.input() != null || firstToolMs != null || !claim.isEmpty();
  }

  public final synchronized boolean claimIsCut() {
    return claimIsCut;
  }

  public final synchronized long turnsSoFar() {
    return turns == null ? 0 : turns;
  }

  public final synchronized String claim() {
    return claim.toString().strip();
  }

  public final synchronized Optional<Instant> resumeAt() {
    return Optional.ofNullable(resumeAt);
  }

  /// The figures so far, as the CLI gave them.
  public final synchronized Telemetry telemetry() {
    return new Telemetry(
        tokens.input(),
        tokens.output(),
        tokens.cacheRead(),
        tokens.cacheWrite(),
        costUsd,
        false,
        elapsedMs,
        firstToolMs,
        turns,
        toolCalls == null ? null : new TreeMap<>(toolCalls),
        retries,
        model,
        version,
        stopReason);
  }

  /// Starts the claim afresh: only the last message is the claim.
  final void say(String text) {
    claim.setLength(0);
    claimIsCut = false;
    sayMore(text);
  }

  final void sayMore(String text) {
    claimIsCut |= claim.length() + text.length() > LONGEST_CLAIM || text.startsWith(LINE_TOO_LONG);
    claim.append(claimIsCut ? "" : text);
  }

  /// From here on, no tool calls means none rather than unknown.
  final Map<String, Long> countTools() {
    if (toolCalls == null) {
      toolCalls = new TreeMap<>();
    }
    return toolCalls;
  }

  final void called(String tool) {
    var calls = countTools();
    boolean fits = tool.length() <= 100 && (calls.size() < MOST_TOOLS || calls.containsKey(tool));
    calls.merge(fits ? tool : "other", 1L, Long::sum);
    if (firstToolMs == null) {
      firstToolMs = elapsedMs;
    }
  }

  static String text(JsonNode object, String field) {
    return Objects.requireNonNullElse(textOrNull(object, field), "");
  }

  static @Nullable String textOrNull(JsonNode object, String field) {
    return object.path(field).isString() ? object.path(field).stringValue() : null;
  }

  static @Nullable Long count(JsonNode object, String field) {
    var value = object.path(field);
    return value.isIntegralNumber() && value.canConvertToLong() && value.longValue() >= 0
        ? value.longValue()
        : null;
  }

  static @Nullable Double amount(JsonNode object, String field) {
    var value = object.path(field);
    double number = value.isNumber() ? value.doubleValue(-1) : -1;
    return Double.isFinite(number) && number >= 0 ? number : null;
  }

  static Optional<JsonNode> object(String line) {
    try {
      return line.stripLeading().startsWith("{") ? Optional.of(Json.tree(line)) : Optional.empty();
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }
}
