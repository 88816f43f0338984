package dev.surety.config;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/// `[trial]` and `[areas]`: how agents are auditioned.
public final class TrialSettings {
  private static final ValueType<Double> FRACTION =
      ValueType.NUMBER.then(
          "a number from 0 to 1", number -> Optional.of(number).filter(n -> n <= 1));

  public static final Setting<List<String>> AREA =
      new Setting<>(
          "areas.*",
          ValueType.TEXTS,
          List.of(),
          "The path patterns of an area. The first area that matches a path has it. Derived from the source layout when there is none.");
  public static final Setting<Duration> SINCE =
      new Setting<>(
          "trial.since",
          ValueType.DURATION,
          Duration.ofDays(180),
          "How far back from the head a trial looks for fixes.");
  public static final Setting<Integer> PROBES =
      new Setting<>(
          "trial.probes",
          ValueType.COUNT.then(
              "a whole number, 2 or more", count -> Optional.of(count).filter(n -> n >= 2)),
          3,
          "How often a task's tests run before the fix and after it, each time under another hash seed.");
  public static final Setting<Boolean> WHOLE_SUITE =
      new Setting<>(
          "trial.whole_suite",
          ValueType.FLAG,
          true,
          "Whether grading looks for regressions in the whole suite, or only in the task's test files.");
  public static final Setting<Boolean> HIDE_UNLOADABLE =
      new Setting<>(
          "trial.hide_unloadable",
          ValueType.FLAG,
          false,
          "Whether a task whose tests cannot even load before the fix is also set in the issue form.");
  public static final Setting<Double> BAR =
      new Setting<>(
          "trial.bar",
          FRACTION,
          0.5,
          "The solve rate that the lower bound must reach for HIRE. An upper bound below it is NO_HIRE.");
  public static final Setting<Double> MAX_WIDTH =
      new Setting<>(
          "trial.max_width",
          FRACTION,
          0.5,
          "An interval that is wider, and spans the bar, is TOO_LITTLE_EVIDENCE.");
  public static final Setting<Double> MAX_STRAYING =
      new Setting<>(
          "trial.max_straying",
          FRACTION,
          0.2,
          "Straying out of scope on a larger share of the tasks is PROBATION.");
  public static final Setting<Duration> HEARTBEAT =
      new Setting<>(
          "trial.heartbeat",
          ValueType.DURATION.then(
              "a time from 1s up, such as \"30s\"",
              time -> Optional.of(time).filter(t -> t.toSeconds() >= 1)),
          Duration.ofSeconds(15),
          "With `--temporal`, how long a worker may be silent. After twice this, its units go to others.");

  static final List<Setting<?>> ALL =
      List.of(
          AREA,
          SINCE,
          PROBES,
          WHOLE_SUITE,
          HIDE_UNLOADABLE,
          BAR,
          MAX_WIDTH,
          MAX_STRAYING,
          HEARTBEAT);

  private TrialSettings() {}
}
