package dev.surety.rules;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/// The kind of fault that a rule looks for.
public enum Family {
  REVERT,
  CLAIM,
  TESTS,
  CI,
  SECRET,
  SCOPE;

  @JsonValue
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
