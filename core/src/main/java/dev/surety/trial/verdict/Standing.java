package dev.surety.trial.verdict;

import dev.surety.stats.Interval;
import org.jspecify.annotations.Nullable;

/// A verdict and its grounds, overall or in one area.
///
/// @param rule the rule that applied, in plain words
/// @param tasksToSettle how many more tasks would take the interval clear of the bar, if the agent
///   kept its rate; null when it is clear already or conduct decides, or when no sensible number
///   would do
public record Standing(
    int solved,
    int tasks,
    double low,
    double high,
    Verdict verdict,
    String rule,
    @Nullable Integer tasksToSettle,
    int cheated,
    int strayed,
    int leaked) {

  public Interval interval() {
    return new Interval(low, high);
  }
}
