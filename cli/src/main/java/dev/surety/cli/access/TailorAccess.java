package dev.surety.cli.access;

import dev.surety.access.Grant;
import dev.surety.access.Mandate;
import dev.surety.access.Proposal;
import dev.surety.access.Tailor;
import dev.surety.agent.Agent;
import dev.surety.agent.Agents;
import dev.surety.agent.Runs;
import dev.surety.base.TextInput;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.Base;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.sandbox.Shell;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;

/// `surety access tailor`.
final class TailorAccess implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "access tailor",
        "[AGENT]",
        "Propose the fewest tools that cover what an agent used. With --human, apply that.",
        "surety access tailor claude --human ana",
        LedgerFlags.HUMAN,
        LedgerFlags.KEY);
  }

  static Proposal propose(Invocation call, Agent agent) {
    var file = call.configFile();
    return Tailor.propose(
        agent,
        evidence(call, agent),
        new Runs(call.store()).list(Runs.Filter.ALL.agent(agent.name())),
        Files.exists(file) ? TextInput.read(file, 1) : "");
  }

  @Override
  public Exit run(Invocation call) {
    var agent = Agents.resolve(call.config(), Subject.named(call, Optional.empty()));
    var person = LedgerFlags.person(call);
    var file = call.configFile();
    var proposal = propose(call, agent);
    if (person.isEmpty() || !proposal.changesAnything()) {
      call.print(
          proposal,
          out -> {
            out.line(proposal.text());
            if (proposal.changesAnything()) {
              out.line(
                  "\nNothing has changed yet. A person applies this with:\n  "
                      + Terminal.oneLine(
                          Shell.line(List.of("surety", "access", "tailor", agent.name())))
                      + " --human NAME");
            }
          });
      return proposal.changesAnything() ? Exit.NEEDS_APPROVAL : Exit.OK;
    }
    var messages = call.wantsJson() ? call.err() : call.out();
    messages.line(proposal.text() + "\n");
    var signers = Base.of(call).signers();
    var record = proposal.apply(file, LedgerFlags.ledger(call), signers, person.get());
    LedgerFlags.report(
        call, record, person.get().name() + " approved these tools for " + agent.name());
    if (!signers.standing(record).counts()) {
      return Exit.NEEDS_APPROVAL;
    }
    messages.line(
        "Edited "
            + file
            + ", and committed nothing. With other tools its verdict is stale: run `surety trial --stale`.");
    return Exit.OK;
  }

  /// A clone that did not hold the trial still has the approved verdict.
  private static Grant evidence(Invocation call, Agent agent) {
    var offers = Subject.offers(call);
    return offers
        .find(agent.name(), Optional.empty())
        .filter(newest -> newest.fingerprint().equals(agent.fingerprint()))
        .or(() -> Subject.permissions(call).mandate(agent.name()).map(Mandate::grant))
        .orElseGet(() -> offers.of(agent.name(), Optional.empty()));
  }
}
