package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.ticket.Fields;
import dev.surety.ticket.Filter;

public final class TicketBlocked implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "ticket blocked",
        "",
        "List the tickets that wait, and what they wait for.",
        "surety ticket blocked",
        Listing.flags());
  }

  @Override
  public Exit run(Invocation call) {
    var board = TicketFlags.board(call);
    return Listing.print(
        call,
        Listing.narrow(call, Filter.BLOCKED),
        "Nothing is blocked.",
        (output, ticket) -> {
          var blockers = board.blockers(ticket);
          output.item(
              call.wantsJson()
                  ? Fields.parse(ticket.json())
                      .withTexts("blocked_by", blockers)
                      .with("blocked_by_count", blockers.size())
                      .json()
                  : TicketOutput.summary(ticket)
                      + (blockers.isEmpty() ? "" : "\n  waits for " + String.join(", ", blockers)));
        });
  }
}
