package dev.surety.trial.unit;

/// Where a trial's units are done: on this machine, or on many.
public interface UnitExecutor {
  /// Waits for the result. Called from as many threads as there are slots.
  <R> R execute(Unit<R> unit);

  /// How many units it can do at once.
  int slots();

  /// False if agents run on other machines, which check for themselves that they can start them.
  default boolean runsAgentsHere() {
    return true;
  }
}
