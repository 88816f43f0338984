package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;

public final class TicketReopen implements Command {
  private static final Flag REASON =
      Flag.value("reason", "TEXT", "Why, kept as a comment.").withLetter('r');

  @Override
  public Usage usage() {
    return new Usage(
        "ticket reopen",
        "ID...",
        "Make a closed or claimed ticket open and unassigned.",
        "surety ticket reopen shop-4k2x9a",
        REASON,
        TicketFlags.ACTOR);
  }

  @Override
  public Exit run(Invocation call) {
    var board = TicketFlags.board(call);
    return TicketOutput.each(
        call,
        "Reopened",
        id -> {
          call.value(REASON)
              .ifPresent(reason -> board.comment(id, TicketFlags.actor(call), reason));
          return board.reopen(id);
        });
  }
}
