package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import java.util.stream.Stream;

/// `ticket label add`, or `ticket label remove`.
public record TicketLabel(boolean adds) implements Command {
  @Override
  public Usage usage() {
    var name = adds ? "ticket label add" : "ticket label remove";
    return new Usage(
        name,
        "ID LABEL",
        adds ? "Give a ticket a label." : "Take a label off a ticket.",
        "surety " + name + " shop-4k2x9a storage");
  }

  @Override
  public Exit run(Invocation call) {
    var label = call.operands().get(1).strip();
    if (label.isEmpty()) {
      throw call.misuse("The label is empty");
    }
    var ticket =
        TicketFlags.board(call)
            .update(
                call.operands().getFirst(),
                fields -> {
                  var others =
                      fields.texts("labels").stream().filter(other -> !other.equals(label));
                  return fields.withTexts(
                      "labels", (adds ? Stream.concat(others, Stream.of(label)) : others).toList());
                });
    return TicketOutput.one(call, "Updated", ticket);
  }
}
