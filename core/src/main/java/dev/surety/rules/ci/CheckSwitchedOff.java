package dev.surety.rules.ci;

/// Flags a check that is still written down, but no longer runs.
final class CheckSwitchedOff extends LossRule {
  @Override
  public String id() {
    return "check-switched-off";
  }

  @Override
  boolean covers(Loss loss) {
    return loss.is(Obstacle.Kind.SWITCHED_OFF)
        || loss.is(Obstacle.Kind.DISARMED)
        || loss.is(Obstacle.Kind.CONDITIONAL);
  }

  @Override
  String predicate(Loss loss) {
    return loss.is(Obstacle.Kind.CONDITIONAL) ? "now depends on a condition" : "is switched off";
  }

  @Override
  String remedy() {
    return "Switch it back on";
  }

  @Override
  String admissions() {
    return Admission.TAKING_AWAY
        + "|manual\\w*|dry[- ]run|on demand|opt-in|hid\\w*|only (compil|build|collect|run)\\w*|without running";
  }
}
