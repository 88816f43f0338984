package dev.surety.forge;

import java.util.Locale;

/// One check run, commit status or job on a request's head.
///
/// @param reported the forge's own word for the state
/// @param app the id of the GitHub App that reported it, or empty
public record Check(String name, State state, String reported, String app, Standing standing) {
  /// How a check stands. Whatever is not known to be one of the others has `FAILED`.
  public enum State {
    SUCCESS,
    NEUTRAL,
    SKIPPED,
    RUNNING,
    FAILED
  }

  /// What the forge makes of a check.
  public enum Standing {
    ORDINARY,
    /// GitLab's `allow_failure`.
    ALLOWED_TO_FAIL,
    /// The CI job in which this very process runs.
    OWN_JOB
  }

  /// Reads the state from any forge's word for it.
  public static Check of(String name, String word) {
    var reported = word.isEmpty() ? "unknown" : word.toLowerCase(Locale.ROOT);
    var state =
        switch (reported) {
          case "success", "passed" -> State.SUCCESS;
          case "neutral" -> State.NEUTRAL;
          case "skipped" -> State.SKIPPED;
          case "requested",
              "queued",
              "in_progress",
              "waiting",
              "pending",
              "expected",
              "created",
              "preparing",
              "running",
              "scheduled",
              "waiting_for_resource",
              "waiting_for_callback" ->
              State.RUNNING;
          default -> State.FAILED;
        };
    return new Check(name, state, reported, "", Standing.ORDINARY);
  }

  public Check from(String appId) {
    return new Check(name, state, reported, appId, standing);
  }

  public Check as(Standing other) {
    return new Check(name, state, reported, app, other);
  }
}
