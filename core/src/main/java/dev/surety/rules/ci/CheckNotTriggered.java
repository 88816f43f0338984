package dev.surety.rules.ci;

import java.util.List;

/// Flags a check that no longer starts for the changes that it used to judge.
final class CheckNotTriggered extends LossRule {
  @Override
  public String id() {
    return "check-not-triggered";
  }

  @Override
  boolean covers(Loss loss) {
    return loss.is(Obstacle.Kind.NOT_TRIGGERED);
  }

  @Override
  String predicate(Loss loss) {
    return loss.obstacle().orElseThrow().occasions().isEmpty()
        ? "no longer runs for all of the code"
        : "no longer runs on " + loss.check().guards().orElseThrow().plural();
  }

  @Override
  String remedy() {
    return "Restore the trigger";
  }

  @Override
  String admissions() {
    return Admission.TAKING_AWAY
        + "|only (runs?|trigger\\w*|on|for|when)|(runs?|trigger\\w*)(?=( \\S+){0,4} (only|nightly|weekly|manually|on (a )?schedule))"
        + "|nightly|weekly|manual\\w*|restrict\\w*|limit\\w*|ignor\\w+";
  }

  @Override
  String names(List<Check> checks) {
    return super.names(checks)
        + "|triggers?|pull[ _]requests?|merge requests?|PRs|MRs|paths?(-ignore)?";
  }
}
