package dev.surety.gate;

import dev.surety.config.Config;
import dev.surety.config.GateSettings;
import dev.surety.config.Setting;
import dev.surety.forge.Check;
import dev.surety.forge.Obstacle;
import dev.surety.forge.Requirement;
import dev.surety.forge.Snapshot;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// What a request's checks say against merging it.
final class CheckReasons {
  static final String NO_CHECKS = "no-checks";
  private static final Set<Check.State> ACCEPTED =
      EnumSet.of(Check.State.SUCCESS, Check.State.SKIPPED, Check.State.NEUTRAL);
  private static final String WAIT = "Wait for it, or pass --wait.";

  private final Config config;
  private final List<Requirement> required;
  private final boolean settling;
  private final List<String> own = new ArrayList<>(List.of(Gate.STATUS));
  private final List<Check> checks = new ArrayList<>();

  /// The gate's own status and job are set aside, or it would wait for itself and vouch for itself.
  CheckReasons(Snapshot snapshot, Config config) {
    this.config = config;
    required = snapshot.required();
    settling = snapshot.obstacles().stream().anyMatch(Obstacle::temporary);
    for (var check : snapshot.checks()) {
      if (check.standing() == Check.Standing.OWN_JOB || isOwn(check.name())) {
        own.add(check.name());
      } else {
        checks.add(check);
      }
    }
  }

  List<Reason> all() {
    var reasons = new ArrayList<Reason>();
    checks.forEach(check -> against(check).ifPresent(reasons::add));
    required.forEach(requirement -> unmet(requirement).ifPresent(reasons::add));
    // Where a check stops the merge already, this would only say the same again.
    boolean nothingPassed =
        checks.stream().noneMatch(check -> check.state() == Check.State.SUCCESS);
    if (nothingPassed
        && reasons.stream().noneMatch(Reason::stops)
        && !config.get(GateSettings.NO_CHECKS)) {
      var remedy =
          "Run CI on it. If the repository has none, set gate.no_checks = true on the base branch.";
      reasons.add(
          new Reason(
              whileAnyRuns(), NO_CHECKS, "No check has succeeded on this head", remedy, NO_CHECKS));
    }
    return reasons;
  }

  private Optional<Reason> against(Check check) {
    boolean isRequired =
        required.stream().anyMatch(requirement -> requirement.covers(check.name()));
    if (isRequired ? check.state() == Check.State.SUCCESS : ACCEPTED.contains(check.state())) {
      return Optional.empty();
    }
    var name = (isRequired ? "The required check " : "The check ") + quoted(check.name());
    var state = check.reported().replace('_', ' ');
    var excuse = "check:" + check.name();
    var reason =
        switch (check.state()) {
          case RUNNING ->
              new Reason(
                  Outcome.WAIT,
                  "check-running",
                  name + " has not finished (" + state + ")",
                  WAIT,
                  excuse);
          case SKIPPED, NEUTRAL ->
              new Reason(
                  Outcome.BLOCK,
                  "check-skipped",
                  name + " was " + state + ", which proves nothing",
                  "Make it run on this head.",
                  excuse);
          case FAILED, SUCCESS ->
              new Reason(
                  Outcome.BLOCK,
                  "check-failed",
                  name + " did not pass (" + state + ")",
                  "Fix the cause and push, or run it again.",
                  excuse);
        };
    boolean advisory =
        check.standing() == Check.Standing.ALLOWED_TO_FAIL
            || listed(GateSettings.ADVISORY, check.name());
    return Optional.of(advisory && !isRequired ? reason.settled("It is advisory.") : reason);
  }

  private Optional<Reason> unmet(Requirement requirement) {
    var reported = checks.stream().filter(check -> requirement.covers(check.name())).toList();
    var name = "The required check " + quoted(requirement.name());
    var excuse = "check:" + requirement.name();
    if (reported.isEmpty()) {
      var remedy = "Start it on this head; a path or branch filter may have kept it from running.";
      return isOwn(requirement.name()) || own.stream().anyMatch(requirement::covers)
          ? Optional.empty()
          : Optional.of(
              new Reason(
                  whileAnyRuns(), "check-missing", name + " has not reported", remedy, excuse));
    }
    return requirement.app().isEmpty()
            || reported.stream().anyMatch(check -> check.app().equals(requirement.app()))
        ? Optional.empty()
        : Optional.of(
            new Reason(
                whileAnyRuns(),
                "check-wrong-app",
                name
                    + " has not been reported by the app "
                    + requirement.app()
                    + ", to which it is tied",
                "Have that app run it.",
                excuse));
  }

  /// A job often appears only once its pipeline exists and the jobs before it have finished.
  private Outcome whileAnyRuns() {
    return settling || checks.stream().anyMatch(check -> check.state() == Check.State.RUNNING)
        ? Outcome.WAIT
        : Outcome.BLOCK;
  }

  private boolean isOwn(String name) {
    return name.equalsIgnoreCase(Gate.STATUS) || listed(GateSettings.OWN_JOBS, name);
  }

  private boolean listed(Setting<List<String>> setting, String name) {
    return config.get(setting).stream()
        .anyMatch(pattern -> new Requirement(pattern, "", true).covers(name));
  }

  private static String quoted(String name) {
    return "\"" + name + "\"";
  }
}
