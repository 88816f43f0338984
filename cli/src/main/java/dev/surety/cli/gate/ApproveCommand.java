package dev.surety.cli.gate;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.gate.Approvals;
import dev.surety.gate.Assurance;
import dev.surety.gate.Decision;
import dev.surety.gate.Gate;
import dev.surety.gate.Outcome;
import dev.surety.gate.Reason;
import dev.surety.git.Commit;
import dev.surety.ledger.LedgerRecord;
import java.util.List;

/// `surety approve`.
final class ApproveCommand implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "approve",
        "TICKET|PR",
        "Release a change that waits for a person, at its current head.",
        "surety approve 7 --human ana",
        LedgerFlags.HUMAN,
        LedgerFlags.KEY,
        Deciding.HEAD,
        NamedRequest.REPO);
  }

  @Override
  public Exit run(Invocation call) {
    var person = LedgerFlags.personAtKeyboard(call);
    var ticket = TicketApproval.named(call, call.operands().getFirst());
    if (ticket.isPresent()) {
      return TicketApproval.grant(call, ticket.get(), person);
    }
    var named = NamedRequest.of(call, call.operands().getFirst());
    var gate = named.gate(call);
    var decision = Deciding.onHead(call, gate, named.number());
    var record =
        new Approvals(gate.ledger()).grant(gate.subject(named.number()), decision.head(), person);
    for (var reason : call.wantsJson() ? List.<Reason>of() : decision.reasons()) {
      if (reason.stops()) {
        call.out()
            .line(
                (reason.outcome() == Outcome.NEEDS_APPROVAL ? "Approving: " : "Still in the way: ")
                    + reason.message());
      }
    }
    return report(
        call,
        gate,
        decision,
        record,
        person.name()
            + " approved "
            + DecisionText.name(decision)
            + " at "
            + Commit.abbreviate(decision.head()));
  }

  /// Shares and prints an approval or a waiver. One that the base's signers do not accept leaves
  /// the person still needed.
  static Exit report(
      Invocation call, Gate gate, Decision decision, LedgerRecord record, String summary) {
    Deciding.share(call, gate, decision);
    var signers = gate.signers(decision);
    call.print(
        record,
        out ->
            out.line(
                Terminal.oneLine(summary)
                    + " (record "
                    + record.id()
                    + ", "
                    + Assurance.of(record, signers).id()
                    + ")."));
    if (signers.standing(record).counts()) {
      return Exit.OK;
    }
    Deciding.warn(
        call,
        "This does not count. Repeat it with --key FILE, naming a key that the base's allowed signers file lists for "
            + record.actor().name()
            + ".");
    return Exit.NEEDS_APPROVAL;
  }
}
