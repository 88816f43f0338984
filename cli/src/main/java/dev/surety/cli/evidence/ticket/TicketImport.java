package dev.surety.cli.evidence.ticket;

import dev.surety.base.Plural;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.ticket.BeadsFile;
import java.io.IOException;
import java.nio.file.Files;

public final class TicketImport implements Command {
  private static final Flag OVERWRITE =
      Flag.toggle(
          "overwrite", "Also replace tickets that changed on the board after the file's copy.");

  @Override
  public Usage usage() {
    return new Usage(
        "ticket import",
        "FILE",
        "Read beads JSONL, or standard input for -, all or nothing.",
        "surety ticket import .beads/issues.jsonl",
        OVERWRITE);
  }

  @Override
  public Exit run(Invocation call) {
    var name = call.operands().getFirst();
    try (var input =
        name.equals("-") ? call.in() : Files.newInputStream(call.directory().resolve(name))) {
      var result =
          new BeadsFile(call.repository(), call.store())
              .load(input, name.equals("-") ? "Standard input" : name, call.has(OVERWRITE));
      call.print(result, out -> describe(out, result));
      return Exit.OK;
    } catch (IOException e) {
      throw new UserError("Cannot read " + name, "Check the path and its permissions.", e);
    }
  }

  private static void describe(Terminal out, BeadsFile.Imported result) {
    out.line(
        "Created "
            + Plural.of(result.created(), "ticket")
            + ", updated "
            + result.updated()
            + " and left "
            + result.unchanged()
            + " unchanged.");
    if (result.otherLines() > 0) {
      out.line("Kept for export: " + Plural.of(result.otherLines(), "other line") + ".");
    }
    if (!result.keptNewer().isEmpty()) {
      out.line(
          "Newer on the board, so kept (--overwrite replaces them): "
              + String.join(", ", result.keptNewer()));
    }
  }
}
