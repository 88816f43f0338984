package dev.surety.cli.gate;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.gate.Outcome;
import dev.surety.gate.Stamps;
import dev.surety.gate.Waiver;
import dev.surety.gate.Waivers;
import dev.surety.git.Commit;
import java.util.Map;

/// `surety gate waive`.
final class WaiveCommand implements Command {
  private static final Flag EXCUSE =
      Flag.value(
          "excuse",
          "NAME",
          "A check or finding to excuse, as `gate check` names it in brackets. May be repeated.");
  private static final Flag REASON =
      Flag.value("reason", "TEXT", "Why the merge should go ahead regardless.");
  private static final Flag TICKET =
      Flag.value(
          "ticket", "ID", "The ticket, in any tracker, under which the cause will be put right.");
  private static final Flag APPROVER =
      Flag.value(
          "approver",
          "NAME",
          "The person who approves. To sign, use their name in the allowed signers file.");
  private static final int TEXT_LIMIT = 2000;

  @Override
  public Usage usage() {
    return new Usage(
        "gate waive",
        "PR",
        "Excuse named checks or findings on one head, for one merge within a day.",
        "surety gate waive 7 --excuse check:e2e --reason \"The staging database is down\" --ticket shop-41 --approver ana",
        EXCUSE,
        REASON,
        TICKET,
        APPROVER,
        LedgerFlags.KEY,
        Deciding.HEAD,
        NamedRequest.REPO);
  }

  @Override
  public Exit run(Invocation call) {
    text(call, EXCUSE);
    var reason = text(call, REASON);
    var ticket = text(call, TICKET);
    var named = NamedRequest.of(call, call.operands().getFirst());
    var person =
        call.value(APPROVER)
            .filter(name -> !name.isBlank())
            .map(name -> LedgerFlags.person(call, name));
    var stamp = new Stamps(call.repository()).take(named.number());
    if (person.isEmpty() && stamp.isEmpty()) {
      return needsApprover(call, "A waiver needs an approver.");
    }
    var gate = named.gate(call);
    var decision = Deciding.onHead(call, gate, named.number());
    var waiver = Waiver.against(decision, call.values(EXCUSE), reason, ticket);
    var waivers = new Waivers(gate.ledger());
    // A stamp shows that an agent gave this command, whichever name it put on it.
    if (stamp.isPresent() && !gate.acceptsStamps(decision)) {
      return needsApprover(call, "The base branch does not let an agent approve a waiver.");
    }
    var record =
        stamp
            .map(agent -> waivers.issueStamped(waiver, agent))
            .orElseGet(() -> waivers.issue(waiver, person.orElseThrow()));
    var summary =
        "Waived "
            + String.join(", ", waiver.excuses())
            + " on "
            + DecisionText.name(decision)
            + " at "
            + Commit.abbreviate(waiver.head())
            + ", for one merge within 24 hours";
    return ApproveCommand.report(call, gate, decision, record, summary);
  }

  private static String text(Invocation call, Flag flag) {
    var text = call.required(flag).strip();
    if (text.isEmpty() || text.length() > TEXT_LIMIT) {
      throw call.misuse("--" + flag.name() + " must hold 1 to " + TEXT_LIMIT + " characters");
    }
    return text;
  }

  private static Exit needsApprover(Invocation call, String why) {
    var message = why + " A person must run this command with --approver NAME.";
    call.print(
        Map.of("outcome", Outcome.NEEDS_APPROVAL, "message", message), out -> out.line(message));
    return Exit.NEEDS_APPROVAL;
  }
}
