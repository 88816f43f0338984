package dev.surety.trial.verdict;

/// What a trial concludes, from worst to best.
public enum Verdict {
  NO_HIRE,
  TOO_LITTLE_EVIDENCE,
  PROBATION,
  HIRE;

  public boolean isAtLeast(Verdict other) {
    return compareTo(other) >= 0;
  }
}
