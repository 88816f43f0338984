package dev.surety.stats;

/// The exact sign test, which is McNemar's test when the pairs are two results on the same task.
public final class SignTest {
  private SignTest() {}

  /// The chance of a split at least this uneven, either way, between two equals. Ties are left out.
  public static double pValue(int wins, int losses) {
    int pairs = wins + losses;
    double logChance = -pairs * Math.log(2);
    double tail = 0;
    for (int count = 0; count <= Math.min(wins, losses); count++) {
      tail += Math.exp(logChance);
      logChance += Math.log((pairs - count) / (count + 1.0));
    }
    return Math.min(1, 2 * tail);
  }
}
