package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.ticket.Filter;

public final class TicketList implements Command {
  private static final Flag ALL = Flag.toggle("all", "Include closed tickets.");

  @Override
  public Usage usage() {
    return new Usage(
        "ticket list",
        "",
        "List the tickets that are not closed.",
        "surety ticket list --status open --label storage",
        Listing.flags(ALL, TicketFlags.STATUS));
  }

  @Override
  public Exit run(Invocation call) {
    var statuses = TicketFlags.list(call, TicketFlags.STATUS);
    var filter = call.has(ALL) || statuses.contains("all") ? Filter.ALL : Filter.NOT_CLOSED;
    if (!statuses.isEmpty() && !statuses.contains("all")) {
      filter =
          Filter.ALL.status(
              statuses.stream().map(status -> TicketFlags.status(call, status)).toList());
    }
    return Listing.print(
        call,
        Listing.narrow(call, filter),
        "No tickets. Add one with `surety ticket create TITLE`.",
        TicketOutput::accept);
  }
}
