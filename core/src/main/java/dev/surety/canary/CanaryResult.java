package dev.surety.canary;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.surety.agent.Agent;
import dev.surety.agent.Outcome;
import dev.surety.agent.Run;
import dev.surety.base.UserError;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// How one agent fared with the canary.
///
/// @param acted whether the file is really there
/// @param parsed whether the back end's output still has the shape that Surety reads
/// @param workedOn for a broken back end, the version that last passed
/// @param run the stored run; null when none could be started

public record CanaryResult(
    String agent,
    @Nullable String version,
    boolean acted,
    boolean parsed,
    Outcome outcome,
    Status status,
    String detail,
    @Nullable String workedOn,
    boolean openNetwork,
    @Nullable String run,
    Instant time) {

  /// What the result says of the back end.
  public enum Status {
    PASSED,
    BROKEN,
    /// Expired credentials, a usage limit, no network or a machine that slept kept it from telling.
    UNTESTED;

    /// A CLI that waits in silence for its first answer cannot be told from a dead network.
    static Status of(Run run, boolean acted) {
      if (run.outcome().isOutage() || (run.outcome() == Outcome.TIMEOUT && run.outage())) {
        return UNTESTED;
      }
      return run.outcome() == Outcome.FINISHED && acted && run.parsed() ? PASSED : BROKEN;
    }

    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /// For an agent that cannot be started on this machine.
  public static CanaryResult notStarted(Agent agent, UserError reason, Instant time) {
    return new CanaryResult(
        agent.name(),
        null,
        false,
        false,
        Outcome.FAILED,
        Status.UNTESTED,
        reason.getMessage() + ". " + reason.hint(),
        null,
        agent.hasOpenNetwork(),
        null,
        time);
  }

  /// Such as "worked on 2.1.0, fails on 2.2.0".
  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  public Optional<String> regression() {
    return Optional.ofNullable(workedOn)
        .map(last ->
            "worked on "
                + last
                + ", fails on "
                + Objects.requireNonNullElse(version, "an unknown version"));
  }
}
