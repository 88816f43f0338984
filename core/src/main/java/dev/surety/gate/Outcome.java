package dev.surety.gate;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/// What the gate makes of a request, or of one reason, from the mildest to the gravest.
public enum Outcome {
  /// Of a reason: it is only a note.
  ALLOW,
  NEEDS_APPROVAL,
  /// Blocked by something that may clear by itself, such as a running check.
  WAIT,
  BLOCK;

  @JsonValue
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
