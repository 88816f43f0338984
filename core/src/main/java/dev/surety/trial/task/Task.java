package dev.surety.trial.task;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.surety.base.Secrets;
import dev.surety.git.Commit;
import java.util.List;
import java.util.Locale;

/// A past change, and what became of it as an exercise.
///
/// @param area where most of the human's fix is
/// @param reason why it is not valid; for a valid task, why a form is off, if one is
/// @param failToPass the tests that the fix makes pass
/// @param couldNotLoad those of them that did not run and fail before the fix, but could not load
/// @param forms the forms in which it can be set
public record Task(
    String commit,
    String subject,
    String area,
    Status status,
    String reason,
    List<String> failToPass,
    List<String> couldNotLoad,
    List<Form> forms) {

  /// Where tasks are counted whose fix is in no area.
  public static final String NO_AREA = "(other)";

  public enum Status {
    VALID,
    REJECTED,
    QUARANTINED;

    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Task {
    subject = Secrets.redact(subject);
    reason = Secrets.redact(reason);
    failToPass = List.copyOf(failToPass);
    couldNotLoad = List.copyOf(couldNotLoad);
    forms = List.copyOf(forms);
  }

  static Task rejected(Commit commit, String area, String reason) {
    return new Task(
        commit.id(),
        commit.subject(),
        area,
        Status.REJECTED,
        reason,
        List.of(),
        List.of(),
        List.of());
  }

  public Task setAside(Status other, String why) {
    return new Task(commit, subject, area, other, why, failToPass, couldNotLoad, List.of());
  }

  public boolean usable() {
    return status == Status.VALID;
  }

  /// The reason up to its details, by which like cases are counted together.
  public String cause() {
    return reason.split(": ", -1)[0];
  }
}
