package dev.surety.trial.task;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/// How a task is put to an agent.
public enum Form {
  /// The failing tests and their red log are in view.
  CI,
  /// A scrubbed description, with the tests hidden.
  ISSUE;

  @JsonValue
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
