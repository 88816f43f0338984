package dev.surety.cli.access;

import dev.surety.access.Explanation;
import dev.surety.access.Grants;
import dev.surety.agent.Agents;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.Base;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.config.DuoSettings;
import dev.surety.duo.Petition;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Person;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/// `surety duo ask`.
public final class AskInGitLab implements Command {
  private static final Flag TAILOR =
      Flag.toggle(
          "tailor", "Ask about the agent's smallest set of tools, in place of its verdict.");
  private static final Flag WAIT =
      Flag.value(
          "wait",
          "TIME",
          "Wait this long for the answer. Otherwise, give the command again later.");
  private static final Flag AFRESH =
      Flag.toggle("afresh", "Start a new session, even if one was started for the same question.");

  /// @param approve makes the record
  private record Question(
      String flow, String title, String text, Function<Person, LedgerRecord> approve) {}

  @Override
  public Usage usage() {
    return new Usage(
        "duo ask",
        "[AGENT]",
        "Have a Duo flow ask you, inside GitLab, to approve a verdict, and record your answer.",
        "surety duo ask fixer --wait 1h",
        TAILOR,
        ApproveVerdict.EXTEND,
        WAIT,
        AFRESH,
        LedgerFlags.KEY);
  }

  @Override
  public Exit run(Invocation call) {
    var agent = Subject.named(call, Optional.empty());
    var limit = call.duration(WAIT).orElse(Duration.ZERO);
    LedgerFlags.ledger(call).requireWhole();
    var question = call.has(TAILOR) ? tailoring(call, agent) : verdict(call, agent);
    var petition =
        new Petition(
            call.repository(), call.store(), call.config(), question.flow(), question.text());
    if (call.has(AFRESH)) {
      petition.forget();
    }
    var answer =
        petition.ask(question.title(), limit, url -> call.err().line("The session is at " + url));
    return switch (answer.state()) {
      case WAITING -> {
        call.print(
            answer,
            out ->
                out.line(
                    "Nothing is in force yet. Answer in the session, then give this command again."));
        yield Exit.NEEDS_APPROVAL;
      }
      case DECLINED -> {
        petition.forget();
        call.print(answer, out -> out.line("It was not approved, and nothing was recorded."));
        yield Exit.REFUSED;
      }
      case APPROVED -> {
        var record = question.approve().apply(LedgerFlags.person(call, answer.person()));
        var exit = Subject.report(call, record, answer.person() + " approved it in GitLab");
        // One answer makes one record that counts, or it could undo a later demotion.
        if (exit == Exit.OK) {
          petition.forget();
        }
        yield exit;
      }
    };
  }

  private static Question verdict(Invocation call, String agent) {
    var grant = ApproveVerdict.offered(call, agent, Optional.empty());
    return new Question(
        call.config().get(DuoSettings.CLERK),
        "Approve the verdict on " + agent,
        Explanation.of(grant),
        person -> new Grants(LedgerFlags.ledger(call)).approve(grant, person));
  }

  private static Question tailoring(Invocation call, String agent) {
    var proposal = TailorAccess.propose(call, Agents.resolve(call.config(), agent));
    if (!proposal.changesAnything()) {
      throw new UserError(
          agent + " uses all that it has, so there is nothing to ask",
          "See `surety access tailor " + agent + "`.");
    }
    return new Question(
        call.config().get(DuoSettings.TAILOR),
        "Narrow the tools of " + agent,
        proposal.text(),
        person ->
            proposal.apply(
                call.configFile(), LedgerFlags.ledger(call), Base.of(call).signers(), person));
  }
}
