package dev.surety.trial.unit;

/// What a trial's agent runs have cost so far.
///
/// @param runs how many have a cost
/// @param dearest the highest cost of one
public record Spending(int runs, double usd, double dearest) {
  public static final Spending NONE = new Spending(0, 0, 0);

  public Spending plus(double cost) {
    return new Spending(runs + 1, usd + cost, Math.max(dearest, cost));
  }
}
