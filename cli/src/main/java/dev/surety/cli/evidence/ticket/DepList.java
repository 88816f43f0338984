package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.ticket.Board;
import dev.surety.ticket.Link;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

public final class DepList implements Command {
  static final Flag DIRECTION =
      Flag.value(
          "direction", "down|up", "What it depends on (down, the default), or what depends on it.");

  @Override
  public Usage usage() {
    return new Usage(
        "ticket dep list",
        "ID",
        "List a ticket's dependencies.",
        "surety ticket dep list shop-4k2x9a",
        DIRECTION);
  }

  @Override
  public Exit run(Invocation call) {
    return DepTree.print(call, 1, false);
  }

  /// A line for each link, about the ticket at its `end`.
  static String describe(Board board, List<Link> links, Function<Link, String> end) {
    return links.stream()
        .map(link -> describe(board, end.apply(link), link.type()))
        .collect(Collectors.joining("\n"));
  }

  static String describe(Board board, String id, String type) {
    return Terminal.oneLine(
        board.find(id).map(TicketOutput::summary).orElse(id + "  not on this board")
            + (type.isEmpty() ? "" : "  (" + type + ")"));
  }
}
