package dev.surety.cli.evidence.ticket;

import dev.surety.base.WholeFile;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.ticket.BeadsFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

public final class TicketExport implements Command {
  private static final Flag OUTPUT =
      Flag.value(
              "output",
              "FILE",
              "Write to FILE, which is replaced only once the export is complete.")
          .withLetter('o');

  @Override
  public Usage usage() {
    return new Usage(
        "ticket export",
        "",
        "Write the whole board as beads JSONL.",
        "surety ticket export -o issues.jsonl",
        OUTPUT);
  }

  @Override
  public Exit run(Invocation call) {
    var beads = new BeadsFile(call.repository(), call.store());
    if (!call.has(OUTPUT)) {
      beads.export(line -> call.out().raw(line + "\n"));
      return Exit.OK;
    }
    var file = call.directory().resolve(call.required(OUTPUT));
    WholeFile.write(
        file,
        out ->
            beads.export(line -> {
              try {
                out.append(line).append('\n');
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            }));
    call.print(Map.of("file", file.toString()), out -> out.line("Wrote " + file));
    return Exit.OK;
  }
}
