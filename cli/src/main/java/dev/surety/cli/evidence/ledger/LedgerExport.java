package dev.surety.cli.evidence.ledger;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Usage;

public final class LedgerExport implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "ledger export",
        "",
        "Write every record of every chain as JSON lines.",
        "surety ledger export > ledger.jsonl");
  }

  @Override
  public Exit run(Invocation call) {
    var ledger = LedgerFlags.ledger(call);
    ledger.forEach(record -> call.out().raw(record.json() + "\n"));
    var breaks = ledger.breaksInFull();
    breaks.forEach(broken -> call.err().write(Style.RED, "broken: ").line(broken.message()));
    return breaks.isEmpty() ? Exit.OK : Exit.REFUSED;
  }
}
