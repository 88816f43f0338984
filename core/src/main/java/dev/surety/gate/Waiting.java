package dev.surety.gate;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// When to look again at a request whose checks may yet finish.
record Waiting(Duration limit) {
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  /// How long CI may take to report anything after a push.
  private static final Duration CI_START = Duration.ofSeconds(30);

  /// Nothing when the decision is final. Each pause is about as long as the wait so far.
  Optional<Duration> pauseAfter(Decision decision, Duration elapsed) {
    boolean pending =
        decision.outcome() == Outcome.WAIT
            || (elapsed.compareTo(CI_START) < 0 && awaitsCi(decision));
    var left = limit.minus(elapsed);
    var pause = Collections.max(List.of(SHORTEST_PAUSE, elapsed));
    return pending && left.isPositive()
        ? Optional.of(Collections.min(List.of(pause, LONGEST_PAUSE, left)))
        : Optional.empty();
  }

  private static boolean awaitsCi(Decision decision) {
    return decision.outcome() == Outcome.BLOCK
        && decision.reasons().stream()
            .filter(reason -> reason.outcome() == Outcome.BLOCK)
            .allMatch(
                reason -> Set.of(CheckReasons.NO_CHECKS, "check-missing").contains(reason.code()));
  }
}
