package dev.surety.ab;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/// Who had the better of a pair, or of one of its dimensions.
public enum Winner {
  INCUMBENT,
  CHALLENGER,
  TIE;

  /// Two opinions as one: a preference counts only if both hold it.
  Winner and(Winner other) {
    return this == other ? this : TIE;
  }

  @JsonValue
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
