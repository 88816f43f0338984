package dev.surety.patrol;

import dev.surety.agent.Agent;
import dev.surety.agent.backend.CommandBackend;
import dev.surety.base.Secrets;
import dev.surety.store.Store;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/// The paused back ends. A pause is only a stored time, so it needs no process to end it.
public record Pauses(Store store, Clock clock) {
  /// What a pause of this agent applies to. Each `command` agent is a back end of its own.
  public static String backendOf(Agent agent) {
    return agent.backend().equals(CommandBackend.ID) ? agent.name() : agent.backend();
  }

  /// Those in force, the longest first. One ends, too, when the clock goes back by more than its
  /// length.
  public List<Pause> current() {
    return store.query(
        "SELECT backend, cause, reason, until_ms FROM pauses WHERE until_ms > ?1 AND since_ms - ?1 < until_ms - since_ms ORDER BY until_ms DESC",
        row ->
            new Pause(
                row.getString(1),
                row.getString(2),
                row.getString(3),
                Instant.ofEpochMilli(row.getLong(4))),
        clock.millis());
  }

  public Optional<Pause> of(String backend) {
    return current().stream().filter(pause -> pause.backend().equals(backend)).findFirst();
  }

  public void add(Pause pause) {
    store.update(
        "INSERT OR REPLACE INTO pauses VALUES (?, ?, ?, ?, ?)",
        pause.backend(),
        pause.cause(),
        Secrets.redact(pause.reason()),
        pause.until().toEpochMilli(),
        clock.millis());
  }

  /// Ends every pause of a back end, and returns those that were in force.
  public List<Pause> lift(String backend) {
    return store.transaction(() -> {
      var lifted = current().stream().filter(pause -> pause.backend().equals(backend)).toList();
      store.update("DELETE FROM pauses WHERE backend = ?", backend);
      return lifted;
    });
  }
}
