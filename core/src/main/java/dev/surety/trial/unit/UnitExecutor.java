package dev.surety.trial.unit;

import java.util.Optional;

/// Where a trial's units are done: on this machine, or on many.
public interface UnitExecutor {
  int MOST_SLOTS = 1000;

  /// Waits for the result. Called from as many threads as there are slots.
  <R> R execute(Unit<R> unit);

  /// How many units it can do at once.
  int slots();

  /// False if agents run on other machines, which check for themselves that they can start them.
  default boolean runsAgentsHere() {
    return true;
  }

  /// What the trial has cost, if that can be more than the results of [#execute] have shown.
  default Optional<Spending> spending() {
    return Optional.empty();
  }
}
