package dev.surety.cli.evidence.ticket;

import dev.surety.base.Plural;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.ticket.Filter;
import dev.surety.ticket.Link;
import dev.surety.ticket.Ticket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;

/// The filters that `list`, `ready` and `blocked` share.
final class Listing {
  private static final Flag LABEL =
      Flag.value("label", "LABELS", "Only tickets with all of these labels.").withLetter('l');
  private static final Flag ANY_LABEL =
      Flag.value("label-any", "LABELS", "Only tickets with one of these labels.");
  private static final Flag NO_LABEL =
      Flag.value("exclude-label", "LABELS", "Only tickets with none of these labels.");
  private static final Flag UNASSIGNED =
      Flag.toggle("unassigned", "Only tickets that nobody has.").withLetter('u');
  private static final Flag LOWEST = Flag.value("priority-min", "N", "Only priorities from N up.");
  private static final Flag HIGHEST = Flag.value("priority-max", "N", "Only priorities up to N.");
  private static final Flag CONTAINS =
      Flag.value("title-contains", "TEXT", "Only tickets with TEXT in the title or id.");
  private static final Flag LIMIT =
      Flag.value("limit", "N", "Stop after N tickets. The default, 0, lists them all.")
          .withLetter('n');

  private Listing() {}

  static List<Flag> flags(Flag... first) {
    var flags = new ArrayList<>(List.of(first));
    Collections.addAll(
        flags,
        TicketFlags.TYPE,
        TicketFlags.PRIORITY,
        LOWEST,
        HIGHEST,
        TicketFlags.ASSIGNEE,
        UNASSIGNED,
        TicketFlags.PARENT,
        LABEL,
        ANY_LABEL,
        NO_LABEL,
        CONTAINS,
        LIMIT);
    return flags;
  }

  static Filter narrow(Invocation call, Filter start) {
    var filter = start;
    if (call.has(TicketFlags.TYPE)) {
      filter =
          filter.type(
              TicketFlags.list(call, TicketFlags.TYPE).stream()
                  .map(type -> TicketFlags.type(call, type))
                  .toList());
    }
    if (call.has(TicketFlags.PRIORITY) || call.has(LOWEST) || call.has(HIGHEST)) {
      var exact = TicketFlags.priority(call, TicketFlags.PRIORITY);
      filter =
          filter.priority(
              exact.or(() -> TicketFlags.priority(call, LOWEST)).orElse(0),
              exact.or(() -> TicketFlags.priority(call, HIGHEST)).orElse(4));
    }
    if (call.has(TicketFlags.ASSIGNEE) || call.has(UNASSIGNED)) {
      filter = filter.assignee(List.of(call.value(TicketFlags.ASSIGNEE).orElse("")));
    }
    if (call.has(TicketFlags.PARENT)) {
      filter =
          filter.linkedTo(
              TicketFlags.board(call).require(call.required(TicketFlags.PARENT)).id(), Link.PARENT);
    }
    for (var label : TicketFlags.list(call, LABEL)) {
      filter = filter.label(List.of(label));
    }
    filter = call.has(ANY_LABEL) ? filter.label(TicketFlags.list(call, ANY_LABEL)) : filter;
    filter = call.has(NO_LABEL) ? filter.withoutLabel(TicketFlags.list(call, NO_LABEL)) : filter;
    return call.has(CONTAINS) ? filter.containing(call.required(CONTAINS)) : filter;
  }

  static Exit print(
      Invocation call, Filter filter, String whenEmpty, BiConsumer<TicketOutput, Ticket> writer) {
    var board = TicketFlags.board(call);
    var output = new TicketOutput(call);
    int limit = call.count(LIMIT).filter(asked -> asked > 0).orElse(-1);
    board.forEach(filter, limit, ticket -> writer.accept(output, ticket));
    output.finish(whenEmpty);
    int leftOut = output.count() == limit ? board.count(filter) - limit : 0;
    if (leftOut > 0) {
      call.out().flush();
      call.err().line(Plural.of(leftOut, "more ticket") + " left out by --limit.");
    }
    return Exit.OK;
  }
}
