package dev.surety.agent;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// One execution of an agent, as it is stored. It holds no secret.
///
/// @param detail why it ended so, in one line; empty when it finished
/// @param resumeAt when a usage limit lifts, if the CLI said
/// @param outage whether the run says nothing about the agent: its outcome is an outage, or its CLI
///   failed or hung before a model answered, as with a misspelt model
/// @param parsed whether the back end's output had the shape that Surety expects
public record Run(
    String id,
    String agent,
    String backend,
    String family,
    String fingerprint,
    Role role,
    @Nullable String trial,
    @Nullable String ticket,
    Instant started,
    Outcome outcome,
    String detail,
    @Nullable Instant resumeAt,
    boolean outage,
    boolean parsed,
    String claim,
    boolean openNetwork,
    Telemetry telemetry) {
  /// The outcome and its reason, for a person.
  public String ending() {
    return outcome.id() + (detail.isEmpty() ? "" : ": " + detail);
  }
}
