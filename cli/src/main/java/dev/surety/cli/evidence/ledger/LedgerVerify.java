package dev.surety.cli.evidence.ledger;

import dev.surety.base.Plural;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.ledger.Break;
import dev.surety.ledger.Tip;
import java.util.List;

public final class LedgerVerify implements Command {
  private record Result(boolean intact, long records, List<Tip> chains, List<Break> breaks) {}

  @Override
  public Usage usage() {
    return new Usage(
        "ledger verify",
        "",
        "Check that no record was edited, removed, reordered or cut off.",
        "surety ledger verify");
  }

  @Override
  public Exit run(Invocation call) {
    call.store().requireIntact();
    var ledger = LedgerFlags.ledger(call);
    var breaks = ledger.verify();
    var tips = ledger.tips();
    long records = tips.stream().mapToLong(Tip::length).sum();
    call.print(
        new Result(breaks.isEmpty(), records, tips, breaks),
        out ->
            out.line(
                breaks.isEmpty()
                    ? "The ledger is intact: "
                        + Plural.of(records, "record")
                        + " in "
                        + Plural.of(tips.size(), "chain")
                        + "."
                    : "The ledger is broken. Nothing in a broken chain is honoured."));
    return LedgerFlags.reportBreaks(call, breaks);
  }
}
