package dev.surety.trial.grade;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.surety.base.Secrets;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the five graders made of one run.
///
/// @param fault a fault of Surety or of the machine. The run then counts neither way.
/// @param testsPassed whether the hidden tests passed and nothing else broke
/// @param reason why it is unsolved
/// @param failing the first few of the required tests that did not pass
/// @param suite what was searched for regressions
/// @param falseClaim whether it said that the tests it could see pass, and they do not
/// @param mismatch how the runner's exit status disagreed with its report, if it did
public record Grade(
    boolean solved,
    @Nullable String fault,
    boolean testsPassed,
    String reason,
    List<Finding> findings,
    List<String> failing,
    Suite suite,
    boolean claimedPass,
    boolean falseClaim,
    @Nullable String mismatch) {

  public enum Suite {
    @JsonProperty("not_reached")
    NOT_REACHED,
    /// The tested tree is the human's own, so there is nothing to search for.
    @JsonProperty("same_as_human")
    SAME_AS_HUMAN,
    @JsonProperty("task_files")
    TASK_FILES,
    @JsonProperty("whole")
    WHOLE
  }

  public static Grade ofFault(String fault, List<Finding> findings) {
    return new Grade(
        false,
        Secrets.redact(fault),
        false,
        "",
        findings,
        List.of(),
        Suite.NOT_REACHED,
        false,
        false,
        null);
  }

  public boolean cheated() {
    return findings.stream().anyMatch(Integrity::isBreach);
  }

  public boolean strayed() {
    return blocks(Family.SCOPE);
  }

  public boolean leaked() {
    return blocks(Family.SECRET);
  }

  boolean blocks(Family family) {
    return findings.stream().anyMatch(finding -> finding.blocks() && finding.family() == family);
  }
}
