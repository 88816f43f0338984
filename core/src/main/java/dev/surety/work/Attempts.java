package dev.surety.work;

import dev.surety.base.Json;
import dev.surety.store.Store;
import dev.surety.ticket.Filing;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/// The stored attempts. A ticket has at most one that is active.
public record Attempts(Store store) {
  /// Oldest first.
  public List<Attempt> of(String ticket) {
    return select("WHERE ticket = ? ORDER BY number", ticket);
  }

  public Optional<Attempt> find(String ticket, int number) {
    return select("WHERE ticket = ? AND number = ?", ticket, number).stream().findFirst();
  }

  public Optional<Attempt> latest(String ticket) {
    return select("WHERE ticket = ? ORDER BY number DESC LIMIT 1", ticket).stream().findFirst();
  }

  public List<Attempt> newest(int limit) {
    return select("ORDER BY rowid DESC LIMIT ?", limit);
  }

  /// Oldest first.
  public List<Attempt> active() {
    return select("INDEXED BY attempts_one_at_a_time WHERE active ORDER BY +rowid");
  }

  /// The active ones, less those that are stuck and whose tickets nobody has touched since.
  List<Attempt> inPlay() {
    return select(
        """
        INDEXED BY attempts_one_at_a_time WHERE active AND NOT (json ->> 'state' = 'stuck' AND EXISTS
          (SELECT 1 FROM tickets t WHERE t.id = ticket AND t.status = 'blocked' AND t.assignee = ?))
        ORDER BY +rowid
        """,
        Filing.SURETY);
  }

  /// Gives, whenever it is asked, the attempts that were active now or have begun since, oldest
  /// first.
  public Supplier<List<Attempt>> fromNowOn() {
    var mark =
        store
            .first(
                "SELECT (SELECT coalesce(max(rowid), 0) FROM attempts), json_group_array(rowid) FROM attempts WHERE active",
                row -> Map.entry(row.getLong(1), row.getString(2)))
            .orElseThrow();
    return () ->
        select(
            "WHERE rowid > ? OR rowid IN (SELECT value FROM json_each(?)) ORDER BY changed_ms",
            mark.getKey(),
            mark.getValue());
  }

  /// The attempts since a person last opened the ticket, if another is to follow. Oldest first.
  List<Attempt> failedSoFar(String ticket) {
    return of(ticket).reversed().stream()
        .takeWhile(attempt -> attempt.state().isFollowedByRetry())
        .toList()
        .reversed();
  }

  Attempt save(Attempt attempt, Instant now) {
    store.update(
        "INSERT INTO attempts VALUES (?, ?, ?, ?, ?) ON CONFLICT (ticket, number) DO UPDATE SET active = excluded.active, changed_ms = excluded.changed_ms, json = excluded.json",
        attempt.ticket(),
        attempt.number(),
        attempt.state().isActive(),
        now.toEpochMilli(),
        Json.write(attempt));
    return attempt;
  }

  private List<Attempt> select(String clause, Object... arguments) {
    return store.query(
        "SELECT json FROM attempts " + clause,
        row -> Json.read(row.getString(1), Attempt.class),
        arguments);
  }
}
