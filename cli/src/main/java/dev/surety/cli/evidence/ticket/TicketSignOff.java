package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.ledger.Refusal;

public final class TicketSignOff implements Command {
  private static final Flag SOURCE = Flag.value("source", "TEXT", "Where the sign-off was given.");

  @Override
  public Usage usage() {
    return new Usage(
        "ticket signoff",
        "ID",
        "Sign a ticket off on one commit, as a person or the main agent.",
        "surety ticket signoff shop-4k2x9a --human NAME",
        LedgerFlags.HUMAN,
        LedgerFlags.KEY,
        Subject.AGENT,
        Subject.COMMIT,
        SOURCE);
  }

  @Override
  public Exit run(Invocation call) {
    var signer = Subject.witness(call);
    var role = call.host().variable("SURETY_ROLE");
    if (role.isPresent()) {
      throw new Refusal(
          "An agent that Surety runs as " + role.get() + " cannot sign off",
          "Leave it to a person or the main agent.");
    }
    var subject = Subject.of(call);
    var commit = Subject.commit(call);
    var record = subject.dossier().signOff(commit.id(), call.value(SOURCE).orElse(""), signer);
    LedgerFlags.report(
        call, record, signer.actor() + " signed off " + subject.id() + " on " + commit.shortId());
    return Exit.OK;
  }
}
