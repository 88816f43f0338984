package dev.surety.cli.gate.hook;

import dev.surety.testkit.forge.StandIn;
import java.util.Map;
import java.util.stream.Stream;

/// Hook calls, as Claude Code sends them.
final class Payloads {
  private Payloads() {}

  /// `more` holds further names and values in turn.
  static String shell(String command, Object... more) {
    return event(
        "PreToolUse",
        Stream.concat(
                Stream.of(more),
                Stream.of("tool_name", "Bash", "tool_input", Map.of("command", command)))
            .toArray());
  }

  static String stop(String message) {
    return event("Stop", "stop_hook_active", false, "last_assistant_message", message);
  }

  static String event(String name, Object... fields) {
    return StandIn.object("session_id", "s1", "hook_event_name", name)
        .setAll(StandIn.object(fields))
        .toString();
  }
}
