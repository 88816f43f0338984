package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;

public final class TicketComment implements Command {
  private static final Flag FILE =
      Flag.value("file", "FILE", "Read the text from FILE, or standard input for -.")
          .withLetter('f');

  @Override
  public Usage usage() {
    return new Usage(
        "ticket comment",
        "ID [TEXT...]",
        "Add a comment to a ticket.",
        "surety ticket comment shop-4k2x9a \"Reproduced twice\"",
        FILE,
        TicketFlags.ACTOR);
  }

  @Override
  public Exit run(Invocation call) {
    var words = call.operands().subList(1, call.operands().size());
    if (call.has(FILE) && !words.isEmpty()) {
      throw call.misuse("Give the text or --file, not both");
    }
    var text = call.value(FILE).map(file -> call.read(file, 1)).orElse(String.join(" ", words));
    return TicketOutput.one(
        call,
        "Commented on",
        TicketFlags.board(call).comment(call.operands().getFirst(), TicketFlags.actor(call), text));
  }
}
