package dev.surety.cli.evidence.ledger;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;

public final class LedgerRetire implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "ledger retire",
        "CHAIN",
        "Set aside a broken chain that cannot be restored, and record who did.",
        "surety ledger retire 5f0c1e9a7b3d2c48 --human NAME",
        LedgerFlags.HUMAN,
        LedgerFlags.KEY);
  }

  @Override
  public Exit run(Invocation call) {
    var chain = call.operands().getFirst();
    var record =
        LedgerFlags.ledger(call)
            .retire(chain, LedgerFlags.person(call, call.required(LedgerFlags.HUMAN)));
    LedgerFlags.report(
        call, record, "Retired chain " + chain + ". Whatever it held must be recorded again");
    return Exit.OK;
  }
}
