package dev.surety.stats;

import java.util.Collection;
import java.util.Optional;

/// The middle of some measurements.
public final class Median {
  private Median() {}

  /// Nothing when there are no values: unknown is not zero.
  public static Optional<Double> of(Collection<? extends Number> values) {
    var sorted = values.stream().mapToDouble(Number::doubleValue).sorted().toArray();
    return sorted.length == 0
        ? Optional.empty()
        : Optional.of((sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2);
  }
}
