package dev.surety.agent.backend;

import dev.surety.agent.Agent;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/// What a back end needs to know of one attempt.
///
/// @param home the attempt's own, empty home
/// @param outbox a writable folder for what the agent hands back besides its tree
/// @param maxCostUsd infinite when there is no limit
public record Assignment(
    Agent agent,
    boolean writes,
    String instructions,
    String prompt,
    Path home,
    Path outbox,
    double maxCostUsd) {
  /// The agent's own tools or else the `usual` ones; in a read-only run, only those that read.
  List<String> tools(List<String> usual, List<String> readOnly) {
    var chosen = Objects.requireNonNullElse(agent.tools(), usual);
    return writes
        ? chosen
        : chosen.stream().filter(tool -> readOnly.contains(bareName(tool))).toList();
  }

  /// `Bash` for `Bash(git *)`.
  static String bareName(String tool) {
    return tool.replaceFirst("\\(.*", "");
  }
}
