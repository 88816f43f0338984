package dev.surety.patrol;

import dev.surety.base.Durations;
import dev.surety.store.Store;
import dev.surety.ticket.Filing;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/// Notices a back end that answers with prose and changes nothing.
record Churn(Store store, Clock clock, Filing filing) {
  static final String NAME = "churn";

  private static final int TICKETS = 3;
  private static final Duration WINDOW = Duration.ofMinutes(10);
  private static final Duration PAUSE = Duration.ofMinutes(30);

  /// Runs that end during the pause began before it, and must not prolong it.
  void observe(String backend, String ticket) {
    if (new Pauses(store, clock)
        .current().stream()
            .noneMatch(pause -> pause.backend().equals(backend) && pause.cause().equals(NAME))) {
      store.update(
          "INSERT OR REPLACE INTO empty_runs VALUES (?, ?, ?)", backend, ticket, clock.millis());
    }
  }

  List<Alert> check() {
    return store.transaction(() -> {
      store.update(
          "DELETE FROM empty_runs WHERE abs(time_ms - ?) > ?", clock.millis(), WINDOW.toMillis());
      return store
          .query(
              "SELECT backend, group_concat(ticket, ', ') FROM empty_runs GROUP BY backend HAVING count(*) >= ?",
              row -> Map.entry(row.getString(1), row.getString(2)),
              TICKETS)
          .stream()
          .map(found -> fire(found.getKey(), found.getValue()))
          .toList();
    });
  }

  /// The evidence is used up, so that only new runs can pause the back end again.
  private Alert fire(String backend, String tickets) {
    store.update("DELETE FROM empty_runs WHERE backend = ?", backend);
    var reason = tickets + " finished with empty diffs within " + Durations.describe(WINDOW);
    var pause = new Pause(backend, NAME, reason, clock.instant().plus(PAUSE));
    new Pauses(store, clock).add(pause);
    var ticket =
        filing.once(
            Filing.draft(
                "investigation",
                "Prose churn: " + backend + " finishes tickets without changing a file",
                pause.describe()
                    + ".\n\nFind out whether it has lost its tools, or the tickets need no change."
                    + " `surety runs` has the transcripts, and `surety canary` tests the back end.",
                NAME));
    return new Alert(NAME, ticket.id(), pause.describe() + ". See " + ticket.id() + ".");
  }
}
