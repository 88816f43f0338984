package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.ticket.Fields;
import dev.surety.ticket.Ticket;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

public final class DepTree implements Command {
  private static final Flag DEPTH =
      Flag.value("max-depth", "N", "How many levels to follow. The default is 50.").withLetter('d');

  private record Node(String id, String from, String type, int depth) {}

  @Override
  public Usage usage() {
    return new Usage(
        "ticket dep tree",
        "ID",
        "Show what a ticket depends on, and what that depends on.",
        "surety ticket dep tree shop-4k2x9a",
        DepList.DIRECTION,
        DEPTH);
  }

  @Override
  public Exit run(Invocation call) {
    return print(call, call.count(DEPTH).orElse(50), true);
  }

  /// A ticket that is reached twice is listed twice, and followed once.
  static Exit print(Invocation call, int depthLimit, boolean withRoot) {
    var board = TicketFlags.board(call);
    boolean up = call.choice(DepList.DIRECTION, List.of("down", "up")).equals(Optional.of("up"));
    var output = new TicketOutput(call);
    var followed = new HashSet<String>();
    var pending =
        new ArrayDeque<>(
            List.of(new Node(board.require(call.operands().getFirst()).id(), "", "", 0)));
    while (!pending.isEmpty()) {
      var node = pending.pop();
      var ticket = board.find(node.id());
      var links = up ? board.dependents(node.id()) : ticket.map(Ticket::links).orElse(List.of());
      boolean cut = withRoot && node.depth() == depthLimit && !links.isEmpty();
      if (withRoot || node.depth() > 0) {
        output.item(
            call.wantsJson()
                ? json(node, ticket, cut)
                : "  ".repeat(withRoot ? node.depth() : 0)
                    + DepList.describe(board, node.id(), node.type())
                    + (cut ? "  (more below --max-depth)" : ""));
      }
      if (node.depth() < depthLimit && followed.add(node.id())) {
        links
            .reversed()
            .forEach(link ->
                pending.push(
                    new Node(
                        up ? link.ticket() : link.target(),
                        node.id(),
                        link.type(),
                        node.depth() + 1)));
      }
    }
    output.finish("No dependencies.");
    return Exit.OK;
  }

  private static String json(Node node, Optional<Ticket> ticket, boolean cut) {
    return ticket
        .map(found -> Fields.parse(found.json()))
        .orElse(Fields.EMPTY.with("id", node.id()))
        .with("depth", node.depth())
        .with("parent_id", node.from())
        .with("dependency_type", node.type())
        .and(Fields.parse("{\"truncated\":" + cut + "}"))
        .json();
  }
}
