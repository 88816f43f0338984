package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;

public final class TicketClose implements Command {
  private static final Flag REASON =
      Flag.value("reason", "TEXT", "Why it is closed.").withLetter('r');
  private static final Flag FORCE =
      Flag.toggle("force", "Close it despite blockers or open children. Never despite a spec.")
          .withLetter('f');
  private static final Flag NOT_DONE =
      Flag.toggle("not-done", "Give it up, as a duplicate or won't-fix. Needs --reason.");

  @Override
  public Usage usage() {
    return new Usage(
        "ticket close",
        "ID...",
        "Close a ticket that has no spec, or give one up.",
        "surety ticket close shop-4k2x9a --reason \"Fixed\"",
        REASON,
        FORCE,
        NOT_DONE,
        TicketFlags.ACTOR);
  }

  @Override
  public Exit run(Invocation call) {
    var board = TicketFlags.board(call);
    var reason = call.value(REASON).orElse("");
    return TicketOutput.each(
        call,
        "Closed",
        id ->
            call.has(NOT_DONE)
                ? board.giveUp(id, reason)
                : board.close(id, reason, call.has(FORCE)));
  }
}
