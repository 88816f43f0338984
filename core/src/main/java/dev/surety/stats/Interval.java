package dev.surety.stats;

import org.apache.commons.statistics.interval.BinomialConfidenceInterval;

/// A 95% confidence interval for a rate. The bounds are fractions.
public record Interval(double low, double high) {
  private static final double ERROR_RATE = 0.05;

  /// The Wilson score interval, for a number of trials that was fixed beforehand.
  public static Interval wilson(int successes, int trials) {
    if (trials == 0) {
      return new Interval(0, 1);
    }
    var score =
        BinomialConfidenceInterval.WILSON_SCORE.fromErrorRate(trials, successes, ERROR_RATE);
    return new Interval(
        successes == 0 ? 0 : score.getLowerBound(),
        successes == trials ? 1 : score.getUpperBound());
  }

  /// An interval that holds however often one looks, and whenever one stops. The trials must come
  /// in random order.
  public static Interval anytime(int successes, int trials) {
    int failures = trials - successes;
    return new Interval(
        Betting.lowerBound(successes, failures, ERROR_RATE / 2),
        1 - Betting.lowerBound(failures, successes, ERROR_RATE / 2));
  }

  public double width() {
    return high - low;
  }

  /// Such as "66–97%".
  public String describe() {
    return Math.round(100 * low) + "–" + Math.round(100 * high) + "%";
  }
}
