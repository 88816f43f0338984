package dev.surety.trial;

import dev.surety.agent.Agent;
import dev.surety.trial.task.Form;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/// What a trial is asked to do.
///
/// @param limit how many valid tasks to prepare, newest first
/// @param fresh whether to run agents again where finished runs are kept
/// @param maxRuns the most new agent runs to make
/// @param budgetUsd the most to spend on them
/// @param report where the HTML report will be; by default, in the state directory
public record Plan(
    List<Agent> agents,
    List<Form> forms,
    Duration since,
    Optional<Integer> limit,
    int repeats,
    boolean early,
    boolean fresh,
    Optional<Integer> maxRuns,
    Optional<Double> budgetUsd,
    Optional<Path> report) {}
