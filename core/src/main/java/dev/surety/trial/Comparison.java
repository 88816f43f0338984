package dev.surety.trial;

import dev.surety.stats.SignTest;
import dev.surety.trial.task.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Two agents on the tasks that both were graded on, in one form.
///
/// @param onlyFirst the commits of the tasks that only the first solved
/// @param pValue by the exact sign test on the tasks where they differ
/// @param better the name of the better one, if that is significant at 5%
public record Comparison(
    Form form,
    String first,
    String second,
    int tasks,
    List<String> onlyFirst,
    List<String> onlySecond,
    double pValue,
    @Nullable String better) {

  static List<Comparison> pairwise(List<Performance> all) {
    var pairs = new ArrayList<Comparison>();
    for (int i = 0; i < all.size(); i++) {
      for (var other : all.subList(i + 1, all.size())) {
        if (other.form() == all.get(i).form()) {
          pairs.add(of(all.get(i), other));
        }
      }
    }
    return pairs;
  }

  private static Comparison of(Performance first, Performance second) {
    var one = new TreeMap<>(first.outcomes());
    var other = new TreeMap<>(second.outcomes());
    one.keySet().retainAll(other.keySet());
    other.keySet().retainAll(one.keySet());
    var onlyFirst = solvedAlone(one, other);
    var onlySecond = solvedAlone(other, one);
    double pValue = SignTest.pValue(onlyFirst.size(), onlySecond.size());
    var ahead = onlyFirst.size() > onlySecond.size() ? first : second;
    return new Comparison(
        first.form(),
        first.name(),
        second.name(),
        one.size(),
        onlyFirst,
        onlySecond,
        pValue,
        pValue < 0.05 ? ahead.name() : null);
  }

  private static List<String> solvedAlone(Map<String, Boolean> one, Map<String, Boolean> other) {
    return one.entrySet().stream()
        .filter(task -> task.getValue() && !other.getOrDefault(task.getKey(), false))
        .map(Map.Entry::getKey)
        .toList();
  }

  public String conclusion() {
    return String.format(
        Locale.ROOT,
        "%s (p = %.3f)",
        better == null ? "no clear difference" : better + " is better",
        pValue);
  }
}
