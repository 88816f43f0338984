package dev.surety.cli.evidence.ticket;

import dev.surety.base.UserError;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.evidence.ledger.Base;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.git.Commit;
import dev.surety.ticket.Closure;
import dev.surety.ticket.Ticket;
import dev.surety.ticket.evidence.Dossier;
import dev.surety.ticket.evidence.TicketEvidence;
import dev.surety.ticket.evidence.Witness;
import java.util.List;
import java.util.Optional;

/// The ticket that an evidence command is about. It need not be on this clone's board.
record Subject(String id, Optional<Ticket> onBoard, Base base, TicketEvidence evidence) {
  static final Flag COMMIT =
      Flag.value("commit", "REV", "The commit that holds the work. Defaults to HEAD.");
  static final Flag AGENT = Flag.value("agent", "NAME", "The agent who does this, such as main.");

  static Subject of(Invocation call) {
    var typed = call.operands().getFirst();
    var board = TicketFlags.board(call);
    var ticket = board.find(typed);
    var base = Base.of(call);
    var ledger = LedgerFlags.ledger(call);
    if (ticket.isEmpty()
        && ledger.breaks().isEmpty()
        && ledger.find(Closure.ATTACHMENT, typed).isEmpty()) {
      throw new UserError(
          "Neither the board nor the ledger has a ticket " + typed,
          "Run `surety ticket list --all`, or `surety ledger sync` if it is another clone's.");
    }
    var evidence =
        new TicketEvidence(
            ledger, base.signers(), base.config(), ticket.map(Ticket::owners).orElse(List.of()));
    return new Subject(ticket.map(Ticket::id).orElse(typed), ticket, base, evidence);
  }

  static Commit commit(Invocation call) {
    return call.repository().commit(call.value(COMMIT).orElse("HEAD"));
  }

  static Witness witness(Invocation call) {
    if (call.has(AGENT) == call.has(LedgerFlags.HUMAN)) {
      throw call.misuse("Say who does this, with either --human NAME or --agent NAME");
    }
    return LedgerFlags.person(call)
        .map(Witness::of)
        .orElseGet(() -> Witness.agent(call.required(AGENT)));
  }

  Dossier dossier() {
    return evidence.require(id);
  }
}
