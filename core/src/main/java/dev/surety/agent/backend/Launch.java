package dev.surety.agent.backend;

import java.util.List;
import java.util.Map;

/// How to start a back end's program.
///
/// @param arguments those after the agent's command
/// @param homeFiles texts to write first, by their path in the attempt's home
public record Launch(
    List<String> arguments,
    Map<String, String> variables,
    Map<String, String> homeFiles,
    String input) {}
