package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.cli.evidence.spec.SpecFile;
import dev.surety.ledger.Refusal;
import dev.surety.ticket.Ticket;

public final class TicketAttach implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "ticket attach",
        "ID FILE",
        "Bind a linted, reviewed spec to a ticket.",
        "surety ticket attach shop-4k2x9a specs/reset-links.md");
  }

  @Override
  public Exit run(Invocation call) {
    var subject = Subject.of(call);
    var file = SpecFile.read(call, call.operands().get(1));
    if (subject.onBoard().filter(Ticket::isClosed).isPresent()) {
      throw new Refusal(
          subject.id() + " is closed", "Run `surety ticket reopen " + subject.id() + "` first.");
    }
    var path = file.path(call);
    var record =
        call.store()
            .transaction(() -> {
              subject
                  .onBoard()
                  .ifPresent(ticket ->
                      TicketFlags.board(call)
                          .update(ticket.id(), fields -> fields.with("spec_id", path)));
              return subject.evidence().attach(subject.id(), file.spec(), path);
            });
    LedgerFlags.report(call, record, "Attached " + path + " to " + subject.id());
    return Exit.OK;
  }
}
