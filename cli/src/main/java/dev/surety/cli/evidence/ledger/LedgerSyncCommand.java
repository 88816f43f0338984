package dev.surety.cli.evidence.ledger;

import dev.surety.base.Plural;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.config.EvidenceSettings;
import dev.surety.ledger.LedgerSync;

public final class LedgerSyncCommand implements Command {
  private static final Flag PULL = Flag.toggle("pull", "Only fetch, which needs no right to push.");

  @Override
  public Usage usage() {
    return new Usage(
        "ledger sync",
        "[REMOTE]",
        "Exchange records with other clones through a git remote.",
        "surety ledger sync origin",
        PULL);
  }

  @Override
  public Exit run(Invocation call) {
    var remote =
        call.operands().stream()
            .findFirst()
            .orElseGet(() -> call.config().get(EvidenceSettings.REMOTE));
    var sync = new LedgerSync(LedgerFlags.ledger(call), remote);
    var result = call.has(PULL) ? sync.pull() : sync.exchange();
    call.print(
        result,
        out ->
            out.line(
                "Received "
                    + Plural.of(result.received(), "record")
                    + " and sent "
                    + result.sent()
                    + "."));
    return LedgerFlags.reportBreaks(call, result.breaks());
  }
}
