package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.ticket.Link;

public final class DepAdd implements Command {
  private static final Flag TYPE =
      Flag.value(
              "type",
              "TYPE",
              "blocks (the default), parent-child, related, discovered-from or another of beads' types.")
          .withLetter('t');

  @Override
  public Usage usage() {
    return new Usage(
        "ticket dep add",
        "ID BLOCKER",
        "Make a ticket depend on another.",
        "surety ticket dep add shop-4k2x9a shop-77m0qe",
        TYPE,
        TicketFlags.ACTOR);
  }

  @Override
  public Exit run(Invocation call) {
    var link =
        new Link(
            call.operands().get(0),
            call.operands().get(1),
            TicketFlags.linkType(call.value(TYPE).orElse(Link.BLOCKS)));
    return TicketOutput.one(
        call,
        "Added a " + link.type() + " dependency to",
        TicketFlags.board(call).link(link, TicketFlags.actor(call)));
  }
}
