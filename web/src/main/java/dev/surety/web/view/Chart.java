package dev.surety.web.view;

import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// A bar for each day, up to `last`.
public record Chart(
    String title, LocalDate last, List<Double> values, DoubleFunction<String> label) {
  public double peak() {
    return Collections.max(values);
  }

  public LocalDate day(int index) {
    return last.minusDays(values.size() - 1L - index);
  }

  /// In hundredths of the highest bar. A bar that is not zero is never too low to see.
  public long height(int index) {
    return values.get(index) <= 0 ? 0 : Math.max(3, Math.round(100 * values.get(index) / peak()));
  }

  public String describe(int index) {
    return day(index) + ": " + label.apply(values.get(index));
  }

  /// All that the bars say, for those who cannot see them.
  public String describe() {
    return IntStream.range(0, values.size())
        .filter(index -> values.get(index) > 0)
        .mapToObj(this::describe)
        .collect(Collectors.joining("; ", title + ". ", ""));
  }
}
