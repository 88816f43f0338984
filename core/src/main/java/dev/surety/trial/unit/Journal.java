package dev.surety.trial.unit;

import dev.surety.base.Exiting;
import dev.surety.base.Json;
import dev.surety.store.Store;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/// Keeps the result of every finished unit, so that a trial resumes where it stopped.
public final class Journal {
  private final Store store;

  public Journal(Store store) {
    this.store = store;
  }

  public <R> Optional<R> find(String key, Class<R> type) {
    return store
        .first("SELECT result FROM trial_units WHERE key = ?", row -> row.getString(1), key)
        .map(json -> Json.read(json, type));
  }

  public boolean has(Unit<?> unit) {
    return store
        .first("SELECT 1 FROM trial_units WHERE key = ?", row -> row.getInt(1), unit.key())
        .isPresent();
  }

  public void forget(Unit<?> unit) {
    store.update("DELETE FROM trial_units WHERE key = ?", unit.key());
  }

  /// The unit's kept result, or else a new one from the executor.
  public <R> R resultOf(Unit<R> unit, UnitExecutor executor) {
    return find(unit.key(), unit.resultType()).orElseGet(() -> keep(unit, executor.execute(unit)));
  }

  /// Keeps the result if it is final, and returns it.
  public <R> R keep(Unit<R> unit, R result) {
    // Ctrl-C kills the unit's programs, and what it then returns looks like their own failure.
    if (Exiting.now()) {
      throw new CancellationException("Interrupted");
    }
    if (unit.isFinal(result) && !has(unit)) {
      store.update(
          "INSERT OR REPLACE INTO trial_units (key, result) VALUES (?, ?)",
          unit.key(),
          Json.write(result));
    }
    return result;
  }
}
