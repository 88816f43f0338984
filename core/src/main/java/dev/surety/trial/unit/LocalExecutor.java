package dev.surety.trial.unit;

/// Does units on this machine.
public record LocalExecutor(Workshop workshop, int slots) implements UnitExecutor {
  @Override
  public <R> R execute(Unit<R> unit) {
    return unit.perform(workshop);
  }
}
