package dev.surety.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatsTest {
  @ParameterizedTest
  @CsvSource({
    "12,12,76–100%",
    "4,4,51–100%",
    "15,17,66–97%",
    "9,17,31–74%",
    "0,4,0–49%",
    "0,0,0–100%"
  })
  void wilsonIntervals(int successes, int trials, String expected) {
    assertThat(Interval.wilson(successes, trials).describe()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.2, 0.5, 0.8})
  void anAnytimeBoundRarelyPassesTheTrueRateHoweverOftenOneLooks(double rate) {
    assertThat(chanceOfEverExceeding(rate, Interval::anytime)).isBetween(0.005, 0.025);
    assertThat(chanceOfEverExceeding(rate, Interval::wilson)).isGreaterThan(0.08);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anIntervalHoldsTheRateMirrorsForFailuresAndFollowsTheEvidence(boolean anytime) {
    BiFunction<Integer, Integer, Interval> of = anytime ? Interval::anytime : Interval::wilson;
    var random = new Random(6);
    assertThat(of.apply(0, 0)).isEqualTo(new Interval(0, 1));

    for (int round = 0; round < 200; round++) {
      int trials = 1 + random.nextInt(round % 2 == 0 ? 20 : 100_000);
      int successes = random.nextInt(trials + 1);
      var interval = of.apply(successes, trials);
      var name = successes + " of " + trials;

      assertThat(List.of(0.0, interval.low(), (double) successes / trials, interval.high(), 1.0))
          .as(name)
          .isSorted();
      assertThat(of.apply(trials - successes, trials).high())
          .as(name)
          .isCloseTo(1 - interval.low(), within(1e-9));
      assertThat(of.apply(successes + 1, trials + 1).low())
          .as(name)
          .isGreaterThanOrEqualTo(interval.low());
      assertThat(of.apply(successes, trials + 1).high())
          .as(name)
          .isLessThanOrEqualTo(interval.high());
      assertThat(of.apply(2 * successes, 2 * trials).width()).as(name).isLessThan(interval.width());
    }
  }

  @Test
  void medians() {
    assertThat(Median.of(List.of(9, 1, 4))).contains(4.0);
    assertThat(Median.of(List.of(9, 1, 4, 2))).contains(3.0);
    assertThat(Median.of(List.of())).isEmpty();
  }

  @Test
  void signTest() {
    assertThat(SignTest.pValue(6, 0)).isCloseTo(2.0 / 64, within(1e-12));
    assertThat(SignTest.pValue(2, 8)).isCloseTo(112.0 / 1024, within(1e-12));
    assertThat(SignTest.pValue(0, 0)).isEqualTo(1);
  }

  /// Exact, over every sequence of 100 trials.
  private static double chanceOfEverExceeding(
      double rate, BiFunction<Integer, Integer, Interval> interval) {
    var chances = new double[] {1};
    double exceeded = 0;
    for (int trials = 1; trials <= 100; trials++) {
      var next = new double[trials + 1];
      for (int successes = 0; successes <= trials; successes++) {
        double chance =
            (successes > 0 ? chances[successes - 1] * rate : 0)
                + (successes < trials ? chances[successes] * (1 - rate) : 0);
        if (interval.apply(successes, trials).low() >= rate) {
          exceeded += chance;
        } else {
          next[successes] = chance;
        }
      }
      chances = next;
    }
    return exceeded;
  }
}
