package dev.surety.cli.access;

import dev.surety.access.Grants;
import dev.surety.access.Permissions;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.Base;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.probation.DemotionTickets;
import dev.surety.ticket.Board;
import dev.surety.trial.verdict.Verdict;

/// `surety access keep` and `surety access demote`.
record DecideOnAgent(boolean demotes) implements Command {
  private static final Flag REASON = Flag.value("reason", "TEXT", "Why, for the record.");
  private static final Flag REFUSE = Flag.toggle("refuse", "Refuse its changes, as for NO_HIRE.");

  @Override
  public Usage usage() {
    return demotes
        ? new Usage(
            "access demote",
            "AGENT",
            "Make an agent's changes need a person, until a verdict is approved again.",
            "surety access demote claude --human ana --reason \"It skipped a test\"",
            REASON,
            REFUSE,
            LedgerFlags.HUMAN,
            LedgerFlags.KEY)
        : new Usage(
            "access keep",
            "AGENT",
            "Lift the flag from an agent that failed probation.",
            "surety access keep claude --human ana --reason \"I asked for that edit\"",
            REASON,
            LedgerFlags.HUMAN,
            LedgerFlags.KEY);
  }

  @Override
  public Exit run(Invocation call) {
    var agent = call.operands().getFirst();
    var person = LedgerFlags.person(call, call.required(LedgerFlags.HUMAN));
    var reason = call.required(REASON);
    var ledger = LedgerFlags.ledger(call);
    ledger.requireWhole();
    var base = Base.of(call);
    // The flag is on the agent as the default branch describes it, whatever is being edited here.
    var mandate =
        new Permissions(ledger, base.signers(), base.config())
            .mandate(agent)
            .filter(found -> !found.stale())
            .or(() -> Subject.permissions(call).mandate(agent))
            .orElseThrow(() -> Subject.untried(agent));
    if (!demotes && mandate.failures().isEmpty()) {
      throw new UserError(
          "The agent " + agent + " is not flagged",
          "Run `surety ledger sync` if probation ran in another clone. To lift a demotion, approve a verdict again.");
    }
    var demotion = demotes && call.has(REFUSE) ? Verdict.NO_HIRE : Verdict.PROBATION;
    var record =
        new Grants(ledger).decide(mandate, demotes ? demotion : Verdict.HIRE, reason, person);
    var summary =
        person.name() + (demotes ? " demoted " + agent + " to " + demotion : " kept " + agent);
    if (base.signers().standing(record).counts()) {
      new DemotionTickets(new Board(call.repository(), call.store()))
          .close(agent, summary + ": " + reason);
    }
    return Subject.report(call, record, summary);
  }
}
