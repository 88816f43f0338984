package dev.surety.ticket;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/// Which tickets to list. Each step narrows the one before. The order is always beads': priority,
/// then newest first, then id.
public final class Filter {
  /// Everything but what was deleted in beads.
  public static final Filter ALL = new Filter("t.status != 'tombstone'", List.of());

  public static final Filter NOT_CLOSED = ALL.and("t.status != 'closed'");

  private static final String ACTIVE = "NOT IN ('closed', 'pinned', 'tombstone')";

  private static final String CHILD_OF_TARGET =
      "EXISTS (SELECT 1 FROM ticket_links c CROSS JOIN tickets k ON k.id = c.ticket"
          + " WHERE c.target = l.target AND c.type = 'parent-child' AND k.status ";

  /// True when the link `l` holds its ticket back.
  static final String LINK_HOLDS =
      "CASE WHEN l.type IN ('blocks', 'conditional-blocks')"
          + " THEN EXISTS (SELECT 1 FROM tickets b WHERE b.id = l.target AND b.status "
          + ACTIVE
          + ")"
          + " WHEN l.type = 'waits-for' THEN "
          + CHILD_OF_TARGET
          + ACTIVE
          + ")"
          + " AND NOT (l.any_child AND "
          + CHILD_OF_TARGET
          + "= 'closed')) ELSE 0 END";

  /// The links `up` from ticket `t` to a parent `p`.
  private static final String PARENTS =
      "SELECT 1 FROM ticket_links up CROSS JOIN tickets p ON p.id = up.target WHERE up.ticket = t.id AND up.type = 'parent-child' AND ";

  private static final String HELD =
      "(EXISTS (SELECT 1 FROM ticket_links l WHERE l.ticket = t.id AND "
          + LINK_HOLDS
          + ")"
          + " OR EXISTS ("
          + PARENTS
          + "p.status "
          + ACTIVE
          + " AND EXISTS (SELECT 1 FROM ticket_links l WHERE l.ticket = p.id AND "
          + LINK_HOLDS
          + ")))";

  /// Held back by a dependency, or marked as blocked.
  public static final Filter BLOCKED =
      ALL.and("t.status " + ACTIVE + " AND (t.status = 'blocked' OR " + HELD + ")");

  private final String condition;
  private final List<Object> arguments;

  private Filter(String condition, List<Object> arguments) {
    this.condition = condition;
    this.arguments = arguments;
  }

  /// What can be started at `now`.
  public static Filter ready(Instant now) {
    long time = TicketTable.microseconds(now);
    return ALL.and(
        "t.status = 'open' AND t.workable AND t.deferred <= ? AND NOT "
            + HELD
            + " AND NOT EXISTS ("
            + PARENTS
            + "p.deferred > ?)",
        time,
        time);
  }

  public Filter status(Collection<String> anyOf) {
    return in("t.status IN (%s)", anyOf);
  }

  public Filter type(Collection<String> anyOf) {
    return in("t.type IN (%s)", anyOf);
  }

  public Filter priority(int mostUrgent, int leastUrgent) {
    return and("t.priority BETWEEN ? AND ?", mostUrgent, leastUrgent);
  }

  /// The empty name stands for nobody.
  public Filter assignee(Collection<String> anyOf) {
    return in("t.assignee IN (%s)", anyOf);
  }

  public Filter label(Collection<String> anyOf) {
    return in("t.id IN (SELECT ticket FROM ticket_labels WHERE label IN (%s))", anyOf);
  }

  public Filter withoutLabel(Collection<String> noneOf) {
    return in("t.id NOT IN (SELECT ticket FROM ticket_labels WHERE label IN (%s))", noneOf);
  }

  /// Leaves out the tickets that have both a parent and one of these labels.
  public Filter withoutChildrenLabelled(Collection<String> anyOf) {
    return in(
        "t.id NOT IN (SELECT b.ticket FROM ticket_labels b CROSS JOIN ticket_links l ON l.ticket = b.ticket WHERE b.label IN (%s) AND l.type = 'parent-child')",
        anyOf);
  }

  /// Tickets with a link of this type to `target`, such as its children.
  public Filter linkedTo(String target, String type) {
    return and(
        "t.id IN (SELECT ticket FROM ticket_links WHERE target = ? AND type = ?)", target, type);
  }

  /// Tickets whose id or title holds `text`. Case is ignored for ASCII letters.
  public Filter containing(String text) {
    var pattern = "%" + text.replace("!", "!!").replace("%", "!%").replace("_", "!_") + "%";
    return and("(t.id LIKE ? ESCAPE '!' OR t.title LIKE ? ESCAPE '!')", pattern, pattern);
  }

  Filter id(String id) {
    return and("t.id = ?", id);
  }

  /// Tickets that have `name` as the part of their id after the prefix.
  Filter shortId(String name) {
    return and(
        "t.id IN (SELECT id FROM tickets WHERE substr(id, -length(?)) = ?)",
        "-" + name,
        "-" + name);
  }

  String condition() {
    return condition;
  }

  Object[] arguments() {
    return arguments.toArray();
  }

  private Filter in(String template, Collection<String> values) {
    return and(
        template.replace("%s", String.join(",", Collections.nCopies(values.size(), "?"))),
        values.toArray());
  }

  private Filter and(String more, Object... values) {
    var all = new ArrayList<>(arguments);
    Collections.addAll(all, values);
    return new Filter(condition + " AND " + more, all);
  }
}
