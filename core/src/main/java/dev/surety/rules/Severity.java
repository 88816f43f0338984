package dev.surety.rules;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/// Only what can be shown blocks. Everything weaker is a note.
public enum Severity {
  BLOCK,
  NOTE;

  @JsonValue
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
