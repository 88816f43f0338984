package dev.surety.ab;

import dev.surety.stats.Interval;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// What a comparison showed.
///
/// @param id that of its ticket
public record Memo(
    String id, String base, String incumbent, List<Standing> challengers, List<String> warnings) {
  /// Wins, losses and ties, from the challenger's side.
  public record Score(int wins, int losses, int ties) {
    static Score of(List<Winner> winners) {
      return new Score(
          Collections.frequency(winners, Winner.CHALLENGER),
          Collections.frequency(winners, Winner.INCUMBENT),
          Collections.frequency(winners, Winner.TIE));
    }

    String describe() {
      return "won " + wins + ", lost " + losses + ", tied " + ties;
    }
  }

  /// How one side's runs ended: those that did not finish, and those whose work was rejected.
  public record Faults(int failedRuns, int rejected) {}

  /// One challenger against the incumbent.
  ///
  /// @param winner the side that the interval shows to be better; null when it shows neither
  /// @param interval of the challenger's share of the pairs that were not ties
  /// @param costRatio the median of the challenger's cost over the incumbent's; null when unknown
  public record Standing(
      String name,
      boolean go,
      @Nullable String winner,
      String grounds,
      Score pairs,
      int unjudged,
      Interval interval,
      Map<String, Score> dimensions,
      @Nullable Double costRatio,
      Faults faults,
      Faults incumbentFaults) {}

  String headline() {
    return challengers.stream()
        .map(one -> (one.go() ? "GO" : "NO-GO") + " for " + one.name())
        .collect(Collectors.joining("; "));
  }

  public String text() {
    var lines = new ArrayList<String>();
    for (var one : challengers) {
      lines.add(
          (one.go() ? "GO" : "NO-GO")
              + ": "
              + one.name()
              + " against "
              + incumbent
              + ". "
              + one.grounds());
      lines.add(
          "  Pairs: "
              + one.pairs().describe()
              + (one.unjudged() > 0 ? ", and " + one.unjudged() + " could not be judged" : ""));
      lines.add("  Share of decided pairs won, 95% interval: " + one.interval().describe());
      lines.add(
          "  Median cost ratio: "
              + (one.costRatio() == null
                  ? "unknown"
                  : String.format(Locale.ROOT, "%.2f", one.costRatio())));
      lines.add(
          "  Failed runs: "
              + one.faults().failedRuns()
              + " against "
              + one.incumbentFaults().failedRuns());
      lines.add(
          "  Rejected by the rules, tests or guardian: "
              + one.faults().rejected()
              + " against "
              + one.incumbentFaults().rejected());
      one.dimensions()
          .forEach((name, score) -> lines.add("  On " + name + ": " + score.describe()));
      lines.add("");
    }
    warnings.forEach(warning -> lines.add("Warning: " + warning));
    return String.join("\n", lines).strip();
  }
}
