package dev.surety.patrol;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/// A back end that gets no work until a stated time.
///
/// @param cause `outage`, or the detector that fired
public record Pause(String backend, String cause, String reason, Instant until) {
  public String describe() {
    return backend + " is paused until " + until.truncatedTo(ChronoUnit.SECONDS) + ": " + reason;
  }
}
