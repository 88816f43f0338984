package dev.surety.ticket;

import dev.surety.ledger.Refusal;
import java.util.List;

/// The rules for a new dependency.
final class Links {
  private Links() {}

  /// Whether the link is new. Refuses one that clashes with a link that the ticket has.
  static boolean admit(TicketTable table, Link link) {
    if (link.ticket().equals(link.target())) {
      throw new Refusal(
          link.ticket() + " cannot depend on itself: that is a cycle",
          "Name two different tickets.");
    }
    var existing = table.linksFrom(link.ticket());
    if (existing.contains(link)) {
      return false;
    }
    for (var other : existing) {
      if (other.target().equals(link.target())
          || (other.type().equals(Link.PARENT) && link.type().equals(Link.PARENT))) {
        throw new Refusal(
            link.ticket() + " already has a " + other.type() + " dependency on " + other.target(),
            "Run `surety ticket dep remove " + link.ticket() + " " + other.target() + "` first.");
      }
    }
    return true;
  }

  /// Call once the link is saved, within the same transaction.
  static void requireNoCycle(TicketTable table, Link link) {
    var cycle = Cycles.find(table, List.of(link.ticket()));
    if (cycle.isPresent()) {
      throw new Refusal(
          "That dependency would make a cycle: " + Cycles.describe(cycle.get()),
          "Remove one of the others with `surety ticket dep remove`, or use a type that does not block, such as related.");
    }
  }
}
