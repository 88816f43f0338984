package dev.surety.trial.unit;

import dev.surety.trial.task.Validation;

/// Finds out whether a commit makes a task.
///
/// @param edition see [Workshop#edition]
public record ValidateTask(String edition, String commit) implements Unit<Validation> {
  @Override
  public String key() {
    return "validate/" + edition + "/" + commit;
  }

  @Override
  public Class<Validation> resultType() {
    return Validation.class;
  }

  @Override
  public Validation perform(Workshop workshop) {
    return workshop.validator(commit).validate();
  }

  @Override
  public boolean isFinal(Validation result) {
    return result.lasting();
  }
}
