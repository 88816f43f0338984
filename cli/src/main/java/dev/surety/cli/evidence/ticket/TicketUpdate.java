package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.ticket.Board;
import dev.surety.ticket.Fields;
import dev.surety.ticket.Link;
import java.util.ArrayList;

public final class TicketUpdate implements Command {
  private static final Flag CLAIM = Flag.toggle("claim", "Take it, unless someone else has.");
  private static final Flag APPEND_NOTES =
      Flag.value("append-notes", "TEXT", "Add a line to the notes.");
  private static final Flag ADD_LABEL = Flag.value("add-label", "LABELS", "Add labels.");
  private static final Flag REMOVE_LABEL = Flag.value("remove-label", "LABELS", "Remove labels.");
  private static final Flag SET_LABELS = Flag.value("set-labels", "LABELS", "Replace the labels.");

  @Override
  public Usage usage() {
    return new Usage(
        "ticket update",
        "ID...",
        "Change a ticket's fields, or claim it. Empty text clears a field.",
        "surety ticket update shop-4k2x9a --claim",
        TicketFlags.fieldFlags(
            TicketFlags.STATUS, CLAIM, APPEND_NOTES, ADD_LABEL, REMOVE_LABEL, SET_LABELS));
  }

  @Override
  public Exit run(Invocation call) {
    if (usage().flags().stream().noneMatch(call::has)) {
      throw call.misuse("Say what to change");
    }
    var board = TicketFlags.board(call);
    var actor = TicketFlags.actor(call);
    var edit = TicketFlags.edit(call);
    return TicketOutput.each(
        call,
        "Updated",
        id -> {
          if (call.has(CLAIM)) {
            board.claim(id, actor);
          }
          call.value(TicketFlags.PARENT).ifPresent(parent -> reparent(board, id, parent, actor));
          return board.update(id, fields -> withNotes(call, withLabels(call, edit.apply(fields))));
        });
  }

  private static void reparent(Board board, String id, String parent, String actor) {
    board.require(id).parent().ifPresent(old -> board.unlink(id, old));
    if (!parent.isEmpty()) {
      board.link(new Link(id, parent, Link.PARENT), actor);
    }
  }

  private static Fields withLabels(Invocation call, Fields fields) {
    var labels =
        new ArrayList<>(
            call.has(SET_LABELS) ? TicketFlags.list(call, SET_LABELS) : fields.texts("labels"));
    labels.addAll(TicketFlags.list(call, ADD_LABEL));
    labels.removeAll(TicketFlags.list(call, REMOVE_LABEL));
    return fields.withTexts("labels", labels);
  }

  private static Fields withNotes(Invocation call, Fields fields) {
    var notes = fields.text("notes");
    return call.value(APPEND_NOTES)
        .map(more -> fields.with("notes", notes.isEmpty() ? more : notes + "\n" + more))
        .orElse(fields);
  }
}
