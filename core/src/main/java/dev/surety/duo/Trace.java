package dev.surety.duo;

import dev.surety.base.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/// What a session's `trace.jsonl` tells. GitLab's page and its source describe different shapes,
/// and both are read.
///
/// @param tools calls by name; null when the trace names none
/// @param succeeded the tools of which a call succeeded
/// @param parsed whether every line was understood
record Trace(
    @Nullable Map<String, Long> tools,
    Set<String> succeeded,
    long turns,
    String lastWords,
    @Nullable Long firstToolMs,
    boolean parsed) {

  static Trace read(String lines) {
    var tools = new TreeMap<String, Long>();
    var succeeded = new HashSet<String>();
    long turns = 0;
    var lastWords = "";
    Optional<Instant> began = Optional.empty();
    Optional<Instant> firstTool = Optional.empty();
    boolean parsed = !lines.isBlank();
    for (var line : lines.lines().filter(text -> !text.isBlank()).toList()) {
      var entry = entry(line);
      parsed &= entry.has("channel") || entry.has("message_type");
      began = began.isPresent() ? began : time(entry);
      var type = entry.path("message_type").asString("");
      var tool = entry.at("/tool_info/name").asString("");
      // A `request` only asks leave to call a tool.
      if (!tool.isEmpty() && !type.equals("request")) {
        tools.merge(tool, 1L, Long::sum);
        firstTool = firstTool.isPresent() ? firstTool : time(entry);
        if (entry.path("status").asString("").equals("success")) {
          succeeded.add(tool);
        }
      } else if (type.equals("agent") || type.equals("ai")) {
        turns++;
        var content = entry.path("content");
        lastWords = content.isContainer() ? content.toString() : content.asString("");
      }
    }
    var start = began;
    return new Trace(
        tools.isEmpty() ? null : tools,
        succeeded,
        turns,
        lastWords,
        firstTool
            .flatMap(time -> start.map(zero -> Duration.between(zero, time).toMillis()))
            .orElse(null),
        parsed);
  }

  boolean showsWork() {
    return turns > 0 || tools != null;
  }

  private static JsonNode entry(String line) {
    try {
      return Json.tree(line);
    } catch (JacksonException _) {
      return MissingNode.getInstance();
    }
  }

  private static Optional<Instant> time(JsonNode entry) {
    try {
      return Optional.of(OffsetDateTime.parse(entry.path("timestamp").asString("")).toInstant());
    } catch (DateTimeParseException _) {
      return Optional.empty();
    }
  }
}
