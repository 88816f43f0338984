package dev.surety.cli.evidence;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import dev.surety.cli.evidence.ledger.LedgerExport;
import dev.surety.cli.evidence.ledger.LedgerRetire;
import dev.surety.cli.evidence.ledger.LedgerShow;
import dev.surety.cli.evidence.ledger.LedgerSyncCommand;
import dev.surety.cli.evidence.ledger.LedgerVerify;
import java.util.List;
import java.util.stream.Stream;

/// The commands under "Define done, and record the evidence".
public final class EvidenceCommands implements CommandGroup {
  @Override
  public String title() {
    return "Define done, and record the evidence";
  }

  @Override
  public List<Command> commands() {
    return Stream.of(
            new LedgerVerify(),
            new LedgerSyncCommand(),
            new LedgerShow(),
            new LedgerExport(),
            new LedgerRetire())
        .<Command>map(Refusing::new)
        .toList();
  }
}
