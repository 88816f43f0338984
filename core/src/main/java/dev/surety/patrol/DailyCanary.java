package dev.surety.patrol;

import dev.surety.agent.Agent;
import dev.surety.canary.CanaryResult;
import dev.surety.store.Store;
import dev.surety.ticket.Filing;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;

/// Runs the canary once a day on each back end, and pauses one that is broken.
record DailyCanary(Store store, Clock clock, Filing filing) {
  static final String NAME = "canary";

  private static final Duration DAY = Duration.ofDays(1);
  private static final Duration HOUR = Duration.ofHours(1);

  /// Starts the first day of a back end that has never been tested.
  void enrol(Agent agent) {
    store.update(
        "INSERT OR IGNORE INTO canaries_due VALUES (?, ?)",
        Pauses.backendOf(agent),
        clock.instant().plus(DAY).toEpochMilli());
  }

  /// Takes the back end's turn if it is due. Unless a result says otherwise, the next is in an
  /// hour.
  boolean takeTurn(Agent agent) {
    var backend = Pauses.backendOf(agent);
    return new Pauses(store, clock).of(backend).isEmpty()
        && store.update(
                "INSERT INTO canaries_due VALUES (?, ?) ON CONFLICT DO UPDATE SET due_ms = excluded.due_ms WHERE due_ms <= ? OR due_ms > ?",
                backend,
                clock.instant().plus(HOUR).toEpochMilli(),
                clock.millis(),
                // Only a clock that was ahead puts a turn this far off.
                clock.instant().plus(DAY).plus(HOUR).toEpochMilli())
            > 0;
  }

  /// An outage says nothing of the back end, so it pauses nothing and files nothing.
  Optional<Alert> record(Agent agent, CanaryResult result) {
    if (result.status() == CanaryResult.Status.UNTESTED) {
      return Optional.empty();
    }
    var backend = Pauses.backendOf(agent);
    return store.transaction(() -> {
      store.update(
          "UPDATE canaries_due SET due_ms = ? WHERE backend = ?",
          clock.instant().plus(DAY).toEpochMilli(),
          backend);
      return result.status() == CanaryResult.Status.BROKEN
          ? Optional.of(fire(backend, result))
          : Optional.empty();
    });
  }

  private Alert fire(String backend, CanaryResult result) {
    var versions =
        result
            .regression()
            .orElse(
                "fails on "
                    + Objects.requireNonNullElse(result.version(), "an unknown version")
                    + ", and no version is known to have worked");
    var pause = new Pause(backend, NAME, "the canary " + versions, clock.instant().plus(HOUR));
    new Pauses(store, clock).add(pause);
    var ticket =
        filing.once(
            Filing.draft(
                    "bug",
                    "Canary: " + backend + " is broken",
                    pause.describe()
                        + ".\n\n"
                        + result.detail()
                        + "\n\nSee `surety runs "
                        + result.run()
                        + "`.",
                    NAME,
                    Filing.NEEDS_PERSON)
                .with("priority", 1));
    return new Alert(NAME, ticket.id(), pause.describe() + ". See " + ticket.id() + ".");
  }
}
