package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.ticket.Ticket;
import java.util.function.Consumer;
import java.util.function.Function;

/// Prints tickets. Their JSON is already at hand, so none of this needs the mapper.
final class TicketOutput implements Consumer<Ticket> {
  private final Invocation call;
  private final boolean json;
  private int count;

  /// Starts a list, which [#finish] ends.
  TicketOutput(Invocation call) {
    this.call = call;
    json = call.wantsJson();
  }

  /// The result of a command on one ticket.
  static Exit one(Invocation call, String verb, Ticket ticket) {
    if (call.wantsJson()) {
      call.out().raw(ticket.json() + "\n");
    } else {
      call.out().line(verb + " " + ticket.id() + ": " + Terminal.oneLine(ticket.title()));
    }
    return Exit.OK;
  }

  /// Changes each ticket that the operands name, all or none. The JSON is an array, as in beads.
  static Exit each(Invocation call, String verb, Function<String, Ticket> change) {
    var tickets = call.store().transaction(() -> call.operands().stream().map(change).toList());
    if (call.wantsJson()) {
      var output = new TicketOutput(call);
      tickets.forEach(output);
      output.finish("");
    } else {
      tickets.forEach(ticket -> one(call, verb, ticket));
    }
    return Exit.OK;
  }

  static String summary(Ticket ticket) {
    var line = new StringBuilder();
    pad(line, ticket.id(), 14).append('P').append(ticket.priority()).append("  ");
    pad(pad(line, ticket.type(), 8), ticket.status(), 11).append(ticket.title());
    return Terminal.oneLine(
        ticket.assignee().isEmpty() ? line.toString() : line + "  @" + ticket.assignee());
  }

  @Override
  public void accept(Ticket ticket) {
    if (json) {
      item(ticket.json());
    } else {
      item(summary(ticket));
    }
  }

  /// One element of the array, or one line of text.
  void item(String item) {
    if (json) {
      call.out().raw(count == 0 ? "[" : ",\n");
      call.out().raw(item);
    } else {
      call.out().line(item);
    }
    count++;
  }

  int count() {
    return count;
  }

  void finish(String whenEmpty) {
    if (json) {
      call.out().raw(count == 0 ? "[]\n" : "]\n");
    } else if (count == 0) {
      call.out().line(whenEmpty);
    }
  }

  private static StringBuilder pad(StringBuilder line, String cell, int width) {
    return line.append(cell).repeat(' ', Math.max(0, width - cell.length()) + 2);
  }
}
