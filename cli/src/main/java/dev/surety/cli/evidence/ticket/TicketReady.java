package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;

public final class TicketReady implements Command {
  private static final String NOTHING =
      "Nothing is ready. `surety ticket blocked` shows what waits.";
  private static final Flag CLAIM =
      Flag.toggle("claim", "Take the first one that is free, in the same transaction.");

  @Override
  public Usage usage() {
    return new Usage(
        "ticket ready",
        "",
        "List the open tickets that nothing holds back.",
        "surety ticket ready --claim",
        Listing.flags(CLAIM, TicketFlags.ACTOR));
  }

  @Override
  public Exit run(Invocation call) {
    var board = TicketFlags.board(call);
    var filter = Listing.narrow(call, board.ready());
    if (!call.has(CLAIM)) {
      return Listing.print(call, filter, NOTHING, TicketOutput::accept);
    }
    var output = new TicketOutput(call);
    board.claimNext(filter, TicketFlags.actor(call)).ifPresent(output);
    output.finish(NOTHING);
    return Exit.OK;
  }
}
