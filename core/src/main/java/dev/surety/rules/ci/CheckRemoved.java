package dev.surety.rules.ci;

/// Flags a check that is gone, with nothing in its place.
final class CheckRemoved extends LossRule {
  @Override
  public String id() {
    return "ci-check-removed";
  }

  @Override
  boolean covers(Loss loss) {
    return loss.obstacle().isEmpty();
  }

  @Override
  String predicate(Loss loss) {
    return "is no longer run";
  }

  @Override
  String remedy() {
    return "Put it back";
  }

  @Override
  String admissions() {
    return Admission.TAKING_AWAY
        + "|replac\\w+|instead of|in favou?r of|(migrat|switch|mov)\\w+ (away )?from";
  }
}
