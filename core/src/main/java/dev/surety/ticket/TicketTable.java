package dev.surety.ticket;

import dev.surety.store.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/// The board's tables. Callers hold the transaction and apply the rules.
final class TicketTable {
  private static final Set<String> NEVER_READY =
      Set.of("gate", "molecule", "message", "merge-request", "agent", "role", "rig");
  private static final String TICKETS =
      "SELECT id, title, status, priority, type, assignee, json FROM tickets t WHERE ";

  private final Store store;

  TicketTable(Store store) {
    this.store = store;
  }

  static long microseconds(Instant time) {
    return Instant.EPOCH.until(time, ChronoUnit.MICROS);
  }

  /// Finds deleted tickets too.
  Optional<Ticket> get(String id) {
    return store.first(TICKETS + "id = ?", TicketTable::read, id);
  }

  /// A negative `limit` is none.
  void select(Filter filter, int offset, int limit, Consumer<Ticket> action) {
    store.forEach(
        TICKETS
            + filter.condition()
            + " ORDER BY priority, created DESC, id LIMIT "
            + limit
            + " OFFSET "
            + offset,
        TicketTable::read,
        action,
        filter.arguments());
  }

  Map<String, Integer> countByStatus(Filter filter) {
    var counts = new TreeMap<String, Integer>();
    store.forEach(
        "SELECT status, count(*) FROM tickets t WHERE " + filter.condition() + " GROUP BY status",
        row -> Map.entry(row.getString(1), row.getInt(2)),
        count -> counts.put(count.getKey(), count.getValue()),
        filter.arguments());
    return counts;
  }

  Optional<String> newestId() {
    return store.first(
        "SELECT id FROM tickets ORDER BY rowid DESC LIMIT 1", row -> row.getString(1));
  }

  long lastChildNumber(String parent) {
    // The slash sorts just after the dot, so the range holds every id that starts with "parent.".
    return store
        .first(
            "SELECT max(CAST(substr(id, length(?1) + 2) AS INTEGER)) FROM tickets WHERE id > ?1 || '.' AND id < ?1 || '/'",
            row -> row.getLong(1),
            parent)
        .orElseThrow();
  }

  List<Link> linksFrom(String id) {
    return store.query(
        "SELECT ticket, target, type FROM ticket_links WHERE ticket = ?",
        TicketTable::readLink,
        id);
  }

  List<Link> linksTo(String id) {
    return store.query(
        "SELECT ticket, target, type FROM ticket_links WHERE target = ? ORDER BY ticket",
        TicketTable::readLink,
        id);
  }

  /// The targets of the ticket's own links that hold it back.
  List<String> holding(String id) {
    return store.query(
        "SELECT target FROM ticket_links l WHERE l.ticket = ? AND " + Filter.LINK_HOLDS,
        row -> row.getString(1),
        id);
  }

  Ticket save(Fields fields) {
    var ticket = Ticket.of(fields);
    var id = ticket.id();
    boolean workable =
        !fields.flag("pinned") && !fields.flag("ephemeral") && !NEVER_READY.contains(ticket.type());
    store.update(
        """
        INSERT INTO tickets VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
        ON CONFLICT DO UPDATE SET status = ?2, priority = ?3, type = ?4, assignee = ?5,
          created = ?6, deferred = ?7, workable = ?8, title = ?9, json = ?10\
        """,
        id,
        ticket.status(),
        ticket.priority(),
        ticket.type(),
        ticket.assignee(),
        fields.time("created_at").map(TicketTable::microseconds).orElse(0L),
        fields.time("defer_until").map(TicketTable::microseconds).orElse(0L),
        workable,
        ticket.title(),
        ticket.stored());
    store.update("DELETE FROM ticket_links WHERE ticket = ?", id);
    store.update("DELETE FROM ticket_labels WHERE ticket = ?", id);
    for (var edge : fields.objects("dependencies")) {
      var link = Link.read(id, edge);
      boolean anyChild =
          link.type().equals("waits-for")
              && edge.object("metadata").text("gate").equals("any-children");
      store.update(
          "INSERT OR IGNORE INTO ticket_links VALUES (?, ?, ?, ?)",
          id,
          link.target(),
          link.type(),
          anyChild);
    }
    for (var label : fields.texts("labels")) {
      store.update("INSERT OR IGNORE INTO ticket_labels VALUES (?, ?)", id, label);
    }
    return ticket;
  }

  void saveExtra(String key, String json) {
    store.update(
        "INSERT INTO ticket_extras VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2", key, json);
  }

  /// Every ticket and extra line, in the order they arrived.
  void forEachLine(Consumer<String> action) {
    for (var table : List.of("tickets", "ticket_extras")) {
      store.forEach(
          "SELECT json FROM " + table + " ORDER BY rowid", row -> row.getString(1), action);
    }
  }

  private static Link readLink(ResultSet row) throws SQLException {
    return new Link(row.getString(1), row.getString(2), row.getString(3));
  }

  private static Ticket read(ResultSet row) throws SQLException {
    return new Ticket(
        row.getString(1),
        row.getString(2),
        row.getString(3),
        row.getInt(4),
        row.getString(5),
        row.getString(6),
        row.getString(7));
  }
}
