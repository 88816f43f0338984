package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;

public final class DepRemove implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "ticket dep remove",
        "ID BLOCKER",
        "Remove a dependency.",
        "surety ticket dep remove shop-4k2x9a shop-77m0qe");
  }

  @Override
  public Exit run(Invocation call) {
    return TicketOutput.one(
        call,
        "Removed a dependency from",
        TicketFlags.board(call).unlink(call.operands().get(0), call.operands().get(1)));
  }
}
