package dev.surety.rules.ci;

/// Flags a check that still runs, but whose failure no longer fails the build.
final class FailureIgnored extends LossRule {
  @Override
  public String id() {
    return "failure-ignored";
  }

  @Override
  boolean covers(Loss loss) {
    return loss.is(Obstacle.Kind.FAILURE_IGNORED);
  }

  @Override
  String predicate(Loss loss) {
    return "can no longer fail the build";
  }

  @Override
  String remedy() {
    return "Let its failure count again";
  }

  @Override
  String admissions() {
    return "allow\\w*(?=( \\S+){0,5} fail)|(may|can) (now )?fail|non-?(blocking|fatal|gating)|advisory|optional"
        + "|informational|continue[- ]on[- ]errors?|allow_failure|ignor\\w+|tolerat\\w+|soft[- ]?fail\\w*"
        + "|testFailureIgnore|best[- ]effort|warn\\w*[- ]only|only warns?|\\|\\| true|disabl\\w+"
        + "|(no longer|do not|don['’]t|does not|doesn['’]t|won['’]t) (fail|block|gate|break|stop)s?";
  }
}
