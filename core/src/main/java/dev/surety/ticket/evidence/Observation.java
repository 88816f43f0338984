package dev.surety.ticket.evidence;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.surety.spec.Check;
import java.util.List;
import java.util.Locale;

/// What came of one check of a spec on one commit.
///
/// @param spec the spec's hash
/// @param log the end of the output, or the note of a manual check
public record Observation(
    String spec,
    String commit,
    String check,
    String verifyBy,
    Result result,
    String log,
    List<String> owners) {
  public static final String KIND = "evidence";

  public enum Result {
    PASSED,
    FAILED,
    SKIPPED,
    MISSING,
    /// The check could not be run, which says nothing of the commit.
    UNDETERMINED,
    /// Someone vouches for a manual check.
    ATTESTED;

    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean holdsFor(Check wanted) {
    return result == (wanted.method() == Check.Method.MANUAL ? Result.ATTESTED : Result.PASSED);
  }
}
