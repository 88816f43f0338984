package dev.surety.trial.grade;

import dev.surety.rules.Family;
import dev.surety.rules.RulePage;
import java.util.EnumSet;
import java.util.List;

/// The findings that only a trial can make. The rest come from the common rules.
public enum TrialRule implements RulePage.Constant {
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

  /// Those with a page of their own. Straying shares the id and the page of `verify`'s rule.
  public static List<TrialRule> own() {
    return List.copyOf(EnumSet.complementOf(EnumSet.of(OUT_OF_SCOPE)));
  }

  @Override
  public Family family() {
    return family;
  }
}
