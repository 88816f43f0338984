package dev.surety.probation;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.surety.access.Review;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// How far an agent's probation has come.
///
/// @param required how many requests it lasts
/// @param failures those on which nobody has decided
/// @param ticket where the decision is asked for; null without a failure
/// @param unread why requests or the agent's account could not be read
public record Progress(
    String agent,
    Status status,
    int required,
    List<Review> requests,
    List<Review.Failure> failures,
    @Nullable String ticket,
    List<String> unread) {
  public enum Status {
    UNDER_WAY,
    PASSED,
    FLAGGED;

    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
