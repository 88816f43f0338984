package dev.surety.cli.gate;

import dev.surety.base.UserError;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.evidence.ledger.Base;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.gate.Approvals;
import dev.surety.git.Commit;
import dev.surety.ledger.Person;
import dev.surety.ticket.Board;
import dev.surety.ticket.Ticket;
import dev.surety.work.Attempt;
import dev.surety.work.Attempts;
import java.util.Optional;

/// `surety approve TICKET`: releases the change that the scheduler holds for a ticket.
final class TicketApproval {
  private TicketApproval() {}

  /// Only a whole id can be a number, since a number is otherwise a pull request.
  static Optional<Ticket> named(Invocation call, String typed) {
    return new Board(call.repository(), call.store())
        .find(typed)
        .filter(ticket ->
            !call.has(NamedRequest.REPO) && (ticket.id().equals(typed) || !typed.matches("\\d+")));
  }

  static Exit grant(Invocation call, Ticket ticket, Person person) {
    var latest = new Attempts(call.store()).latest(ticket.id());
    var attempt =
        latest
            .filter(found -> found.state() == Attempt.State.WAITING)
            .orElseThrow(() ->
                new UserError(
                    ticket.id()
                        + " has no change that waits for approval"
                        + latest
                            .map(found -> ": its last attempt is " + found.state().id())
                            .orElse(""),
                    "`surety ticket show "
                        + ticket.id()
                        + "` says what it needs. A rejected change cannot be approved."));
    var head = attempt.work().head();
    if (!call.value(Deciding.HEAD).orElse(head).equalsIgnoreCase(head)) {
      throw new UserError(
          "The head of " + ticket.id() + " is " + head + ", not " + call.required(Deciding.HEAD),
          "Look at that commit, then pass its whole id to --head.");
    }
    var record = new Approvals(LedgerFlags.ledger(call)).grant(ticket.id(), head, person);
    if (!call.wantsJson()) {
      attempt
          .reasons()
          .forEach(reason -> call.out().line("Approving: " + Terminal.oneLine(reason)));
    }
    LedgerFlags.report(
        call,
        record,
        person.name()
            + " approved "
            + ticket.id()
            + " at "
            + Commit.abbreviate(head)
            + ", for `surety work` to land");
    return Base.of(call).signers().standing(record).counts() ? Exit.OK : Exit.NEEDS_APPROVAL;
  }
}
