package dev.surety.agent;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/// The job that an agent is given.
public enum Role {
  BUILDER,
  REVIEWER,
  GUARDIAN,
  SCOUT,
  TESTER,
  CANARY;

  @JsonValue
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
