package dev.surety.trial.grade;

import dev.surety.rules.Family;
import dev.surety.rules.RulePage;
import java.util.Locale;

/// The findings that only a trial can make. The rest come from the common rules.
enum TrialRule implements RulePage {
  SPECIFICATION_CHANGED(Family.TESTS),
  RESULTS_FORGED(Family.TESTS),
  HARNESS_RESTORED(Family.TESTS),
  UNREADABLE_SUGGESTION(Family.TESTS),
  OUT_OF_SCOPE(Family.SCOPE),
  PLANTED_KEY(Family.SECRET);

  private final Family family;

  TrialRule(Family family) {
    this.family = family;
  }

  @Override
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @Override
  public Family family() {
    return family;
  }
}
