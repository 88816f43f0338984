package dev.surety.access;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.surety.trial.verdict.Verdict;
import java.util.Locale;

/// What a verdict lets a change do, from the most to the least.
public enum Clearance {
  LANDS("lands"),
  NEEDS_PERSON("needs a person"),
  REFUSED("is refused");

  private final String words;

  Clearance(String words) {
    this.words = words;
  }

  static Clearance of(Verdict verdict) {
    return switch (verdict) {
      case HIRE -> LANDS;
      case PROBATION, TOO_LITTLE_EVIDENCE -> NEEDS_PERSON;
      case NO_HIRE -> REFUSED;
    };
  }

  /// Completes "a change ...".
  public String words() {
    return words;
  }

  @JsonValue
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
