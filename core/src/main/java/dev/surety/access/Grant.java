package dev.surety.access;

import dev.surety.agent.Agent;
import dev.surety.base.UserError;
import dev.surety.config.Areas;
import dev.surety.rules.Finding;
import dev.surety.trial.task.Form;
import dev.surety.trial.verdict.Policy;
import dev.surety.trial.verdict.Standing;
import dev.surety.trial.verdict.Tally;
import dev.surety.trial.verdict.Verdict;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A trial's verdict on one agent, whole, as a person approves it. Another clone can enforce it
/// without the trial.
///
/// @param definition the agent as it was tried
/// @param form the form whose overall verdict governs
/// @param areas every area of the trial, in the order in which paths are matched
/// @param outranked the overall verdict of the `ci` form, when the `issue` form governs
/// @param findings of both forms, blocking ones first
/// @param unlistedFindings how many more there are than a record has room for
/// @param toolsUsed calls by name; null when the back end does not report them
/// @param notices what weakens the evidence
public record Grant(
    String agent,
    String fingerprint,
    Agent definition,
    String trial,
    Tasks tasks,
    Policy policy,
    Form form,
    Standing overall,
    List<Area> areas,
    @Nullable Standing outranked,
    List<Found> findings,
    int unlistedFindings,
    @Nullable Map<String, Long> toolsUsed,
    List<String> notices) {

  /// What it takes to set the same tasks again.
  public record Tasks(String head, Instant since, int valid, List<Form> forms, int repeats) {}

  /// The verdict in one area.
  ///
  /// @param extended whether a person let the overall verdict stand in for this one
  public record Area(
      String name, List<String> patterns, Form form, Standing standing, boolean extended) {
    boolean lacksEvidence() {
      return standing.verdict() == Verdict.TOO_LITTLE_EVIDENCE;
    }
  }

  /// A finding, with the task that it was made on.
  public record Found(String task, Form form, Finding finding) {}

  /// The areas with too few tasks for a verdict of their own.
  public List<String> thinAreas() {
    return areas.stream().filter(Area::lacksEvidence).map(Area::name).toList();
  }

  /// Lets the overall verdict stand in these of the [#thinAreas].
  public Grant extendedTo(Collection<String> names) {
    var thin = thinAreas();
    for (var name : names) {
      if (!thin.contains(name)) {
        throw new UserError(
            area(name)
                .map(area ->
                    "The area " + name + " has a verdict of its own, " + area.standing().verdict())
                .orElse("The trial has no area named " + name),
            thin.isEmpty()
                ? "No area has too few tasks, so there is nothing to extend."
                : "The overall verdict can be extended to: " + String.join(", ", thin) + ".");
      }
    }
    var widened =
        areas.stream()
            .map(area ->
                new Area(
                    area.name(),
                    area.patterns(),
                    area.form(),
                    area.standing(),
                    names.contains(area.name())))
            .toList();
    return new Grant(
        agent,
        fingerprint,
        definition,
        trial,
        tasks,
        policy,
        form,
        overall,
        widened,
        outranked,
        findings,
        unlistedFindings,
        toolsUsed,
        notices);
  }

  /// The verdict that governs an area. One that the trial did not know has no evidence.
  public Verdict verdictIn(String name) {
    return area(name)
        .map(area -> (area.extended() ? overall : area.standing()).verdict())
        .orElseGet(() -> policy.judge(Tally.NONE, overall.leaked() > 0).verdict());
  }

  /// The areas in which the agent was hired, outright or on probation.
  public Set<String> approvedAreas() {
    return areas.stream()
        .map(Area::name)
        .filter(name -> verdictIn(name).isAtLeast(Verdict.PROBATION))
        .collect(Collectors.toSet());
  }

  /// Whether it was hired for paths in no area.
  public boolean hiredOverall() {
    return overall.verdict().isAtLeast(Verdict.PROBATION);
  }

  public boolean hiredAnywhere() {
    return hiredOverall() || !approvedAreas().isEmpty();
  }

  /// The areas as they were when the verdict was given.
  public Areas layout() {
    var patterns = new LinkedHashMap<String, List<String>>();
    areas.forEach(area -> patterns.put(area.name(), area.patterns()));
    return new Areas(patterns);
  }

  Optional<Area> area(String name) {
    return areas.stream().filter(area -> area.name().equals(name)).findFirst();
  }
}
