package dev.surety.stats;

/// An anytime-valid bound on a rate, by betting against it.
///
/// A gambler stakes a fixed share of her wealth on each success, at odds that are fair if the rate
/// is `p`. If the rate is at most `p`, the chance that her wealth ever grows by a factor of `1 / e`
/// is at most `e` (Ville's inequality). The same holds for the mean wealth of several gamblers.
final class Betting {
  /// Against a rate of one half, these suit true rates from 70% to 95%.
  private static final double[] STAKES = {0.4, 0.5, 0.6, 0.7, 0.8, 0.9};

  private Betting() {}

  /// The highest rate that these results rule out.
  static double lowerBound(int successes, int failures, double errorRate) {
    double ruledOut = 0;
    double plausible = 1;
    for (int step = 0; step < 40; step++) {
      double rate = (ruledOut + plausible) / 2;
      if (wealth(rate, successes, failures) >= 1 / errorRate) {
        ruledOut = rate;
      } else {
        plausible = rate;
      }
    }
    return ruledOut;
  }

  private static double wealth(double rate, int successes, int failures) {
    double sum = 0;
    for (double stake : STAKES) {
      sum +=
          Math.exp(
              successes * Math.log1p(stake * (1 - rate) / rate) + failures * Math.log1p(-stake));
    }
    return sum / STAKES.length;
  }
}
