package dev.surety.access;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/// How far an agent's verdict is in force.
public enum State {
  /// No verdict on it has been approved.
  UNTRIED,
  APPROVED,
  /// It has been edited since.
  STALE,
  /// It failed probation, and nobody has decided.
  FLAGGED,
  DEMOTED;

  @JsonValue
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
