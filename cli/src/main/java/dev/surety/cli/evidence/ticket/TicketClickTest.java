package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.ledger.Refusal;
import java.net.URL;
import java.util.List;

public final class TicketClickTest implements Command {
  private static final Flag DEPLOYED =
      Flag.value("deployed", "REV", "The commit that was running. It must contain the work.");
  private static final Flag RESULT = Flag.value("result", "pass|fail", "Whether it worked.");
  private static final Flag URL = Flag.value("url", "URL", "Where it was tried.");
  private static final Flag COMMIT =
      Flag.value(
          "commit",
          "REV",
          "The commit that holds the work. Defaults to that of the latest evidence.");

  @Override
  public Usage usage() {
    return new Usage(
        "ticket click-test",
        "ID",
        "Record an independent person's try of the deployed work.",
        "surety ticket click-test shop-4k2x9a --deployed v1.4.0 --result pass --human NAME",
        DEPLOYED,
        RESULT,
        URL,
        LedgerFlags.HUMAN,
        LedgerFlags.KEY,
        COMMIT,
        Notes.NOTE,
        Notes.FILE);
  }

  @Override
  public Exit run(Invocation call) {
    var result =
        call.choice(RESULT, List.of("pass", "fail")).orElseGet(() -> call.required(RESULT));
    var tester = LedgerFlags.person(call, call.required(LedgerFlags.HUMAN));
    var deployed = call.repository().commit(call.required(DEPLOYED));
    var dossier = Subject.of(call).dossier();
    var work =
        call.value(COMMIT)
            .or(dossier::workCommit)
            .orElseThrow(() ->
                new Refusal(
                    dossier.ticket() + " has no evidence yet, so its work is unknown",
                    "Run `surety ticket evidence "
                        + dossier.ticket()
                        + "` first, or add --commit REV."));
    var record =
        dossier.clickTest(
            call.repository().commit(work).id(),
            deployed.id(),
            call.value(URL).orElse(""),
            result.equals("pass"),
            Notes.read(call),
            tester);
    LedgerFlags.report(
        call,
        record,
        "Recorded a click-test of " + deployed.shortId() + " by " + tester.name() + ": " + result);
    return Exit.OK;
  }
}
