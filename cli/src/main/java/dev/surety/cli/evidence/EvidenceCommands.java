package dev.surety.cli.evidence;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import dev.surety.cli.Rehearsal;
import dev.surety.cli.evidence.ledger.LedgerExport;
import dev.surety.cli.evidence.ledger.LedgerRetire;
import dev.surety.cli.evidence.ledger.LedgerShow;
import dev.surety.cli.evidence.ledger.LedgerSyncCommand;
import dev.surety.cli.evidence.ledger.LedgerVerify;
import dev.surety.cli.evidence.spec.SpecLint;
import dev.surety.cli.evidence.spec.SpecNew;
import dev.surety.cli.evidence.spec.SpecPacket;
import dev.surety.cli.evidence.spec.SpecReview;
import dev.surety.cli.evidence.spec.SpecStatus;
import dev.surety.cli.evidence.ticket.DepAdd;
import dev.surety.cli.evidence.ticket.DepList;
import dev.surety.cli.evidence.ticket.DepRemove;
import dev.surety.cli.evidence.ticket.DepTree;
import dev.surety.cli.evidence.ticket.TicketAttach;
import dev.surety.cli.evidence.ticket.TicketBlocked;
import dev.surety.cli.evidence.ticket.TicketClickTest;
import dev.surety.cli.evidence.ticket.TicketClose;
import dev.surety.cli.evidence.ticket.TicketComment;
import dev.surety.cli.evidence.ticket.TicketCreate;
import dev.surety.cli.evidence.ticket.TicketDone;
import dev.surety.cli.evidence.ticket.TicketEvidenceCommand;
import dev.surety.cli.evidence.ticket.TicketExport;
import dev.surety.cli.evidence.ticket.TicketImport;
import dev.surety.cli.evidence.ticket.TicketLabel;
import dev.surety.cli.evidence.ticket.TicketList;
import dev.surety.cli.evidence.ticket.TicketReady;
import dev.surety.cli.evidence.ticket.TicketReopen;
import dev.surety.cli.evidence.ticket.TicketShow;
import dev.surety.cli.evidence.ticket.TicketSignOff;
import dev.surety.cli.evidence.ticket.TicketUpdate;
import java.util.List;

/// The commands under "Define done, and record the evidence".
public final class EvidenceCommands implements CommandGroup {
  @Override
  public String title() {
    return "Define done, and record the evidence";
  }

  @Override
  public List<Command> commands() {
    return List.of(
        new SpecNew(),
        new SpecLint(),
        new SpecPacket(),
        new SpecReview(),
        new SpecStatus(),
        new TicketCreate(),
        new TicketShow(),
        new TicketList(),
        new TicketReady(),
        new TicketBlocked(),
        new TicketUpdate(),
        new TicketComment(),
        new TicketLabel(true),
        new TicketLabel(false),
        new DepAdd(),
        new DepRemove(),
        new DepList(),
        new DepTree(),
        new TicketClose(),
        new TicketReopen(),
        new TicketImport(),
        new TicketExport(),
        new TicketAttach(),
        new TicketEvidenceCommand(),
        new TicketClickTest(),
        new TicketSignOff(),
        new TicketDone(),
        new LedgerVerify(),
        new LedgerSyncCommand(),
        new LedgerShow(),
        new LedgerExport(),
        new LedgerRetire());
  }

  @Override
  public void rehearse(Rehearsal rehearsal) {
    var first = rehearsal.run("ticket", "create", "First", "--silent").strip();
    rehearsal.run(
        "ticket", "create", "Second", "-t", "bug", "-p", "1", "-d", "Why", "-l", "a,b", "--deps",
        first, "--json");
    rehearsal.run("ticket", "create", "Part", "--parent", first);
    rehearsal.run("ticket", "comment", first, "A \"comment\"");
    for (var command :
        List.of(
            "show " + first,
            "list",
            "list --all -s open -l a",
            "ready",
            "blocked",
            "ready --claim",
            "update " + first + " --notes a",
            "close " + first)) {
      rehearsal.run(("ticket " + command).split(" ", -1));
      rehearsal.run(("ticket " + command + " --json").split(" ", -1));
    }
    rehearsal.runWithInput(rehearsal.run("ticket", "export"), "ticket", "import", "-");
    rehearsal.run("spec", "new", "spec.md");
    rehearsal.run("spec", "lint", "spec.md");
    rehearsal.run("spec", "status", "spec.md", "--json");
  }
}
