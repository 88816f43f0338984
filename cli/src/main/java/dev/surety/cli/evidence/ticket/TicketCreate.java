package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.ticket.Fields;
import dev.surety.ticket.Link;

public final class TicketCreate implements Command {
  private static final Flag LABELS =
      Flag.value("labels", "LABELS", "Labels, separated by commas.").withLetter('l');
  private static final Flag DEPS =
      Flag.value(
          "deps",
          "LIST",
          "ID or TYPE:ID. The new ticket waits for ID; with blocks:ID, ID waits for it.");
  private static final Flag ID = Flag.value("id", "ID", "Use this id.");
  private static final Flag SILENT = Flag.toggle("silent", "Print only the id.");

  @Override
  public Usage usage() {
    return new Usage(
        "ticket create",
        "[TITLE]",
        "Put a ticket on the board.",
        "surety ticket create \"Expire reset links\" -t feature -p 1",
        TicketFlags.fieldFlags(LABELS, DEPS, ID, SILENT));
  }

  @Override
  public Exit run(Invocation call) {
    var title =
        call.operands().stream()
            .findFirst()
            .or(() -> call.value(TicketFlags.TITLE))
            .orElseThrow(() -> call.misuse("A ticket needs a title"));
    var draft =
        TicketFlags.edit(call)
            .apply(Fields.titled(title))
            .with("id", call.value(ID).orElse(""))
            .withTexts("labels", TicketFlags.list(call, LABELS));
    var board = TicketFlags.board(call);
    var actor = TicketFlags.actor(call);
    var ticket =
        call.store()
            .transaction(() -> {
              var id = board.create(draft, call.value(TicketFlags.PARENT), actor).id();
              TicketFlags.list(call, DEPS)
                  .forEach(dependency -> board.link(link(id, dependency), actor));
              return board.require(id);
            });
    if (call.has(SILENT) && !call.wantsJson()) {
      call.out().line(ticket.id());
      return Exit.OK;
    }
    return TicketOutput.one(call, "Created", ticket);
  }

  private static Link link(String id, String dependency) {
    var parts = dependency.split(":", 2);
    if (parts.length == 1) {
      return new Link(id, dependency, Link.BLOCKS);
    }
    return parts[0].equals(Link.BLOCKS)
        ? new Link(parts[1], id, Link.BLOCKS)
        : new Link(id, parts[1], TicketFlags.linkType(parts[0]));
  }
}
