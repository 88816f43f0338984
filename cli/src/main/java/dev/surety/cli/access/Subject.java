package dev.surety.cli.access;

import dev.surety.access.Offers;
import dev.surety.access.Permissions;
import dev.surety.base.UserError;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.evidence.ledger.Base;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.ledger.LedgerRecord;
import dev.surety.trial.Performance;
import dev.surety.trial.Trials;
import java.util.Optional;

/// The agent that an access command is about.
final class Subject {
  private Subject() {}

  /// The operand, or else the only agent of `trial` or of the newest trial that ran any.
  static String named(Invocation call, Optional<String> trial) {
    if (!call.operands().isEmpty()) {
      return call.operands().getFirst();
    }
    var trials = new Trials(call.store());
    var names =
        trials.ids().stream()
            .filter(id -> trial.orElse(id).equals(id))
            .flatMap(id -> trials.find(id).stream())
            .map(found -> found.agents().stream().map(Performance::name).distinct().toList())
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElseThrow(() ->
                new UserError(
                    "This clone has no trial"
                        + trial.map(id -> " " + id).orElse("")
                        + " of an agent",
                    "Run `surety trial --agent NAME`, or name an agent that was tried in CI."));
    if (names.size() > 1) {
      throw call.misuse("Name the agent: one of " + String.join(", ", names));
    }
    return names.getFirst();
  }

  static Offers offers(Invocation call) {
    return new Offers(new Trials(call.store()), LedgerFlags.wholeLedger(call));
  }

  /// By the checkout's settings, so that an edit shows before it is committed.
  static Permissions permissions(Invocation call) {
    return new Permissions(LedgerFlags.wholeLedger(call), Base.of(call).signers(), call.config());
  }

  static UserError untried(String agent) {
    return new UserError(
        "The ledger has no approved verdict on " + agent,
        "Run `surety ledger sync` if one was approved in another clone, or else `surety access approve "
            + agent
            + "`.");
  }

  /// Prints a person's record. One that does not count leaves the person still needed.
  static Exit report(Invocation call, LedgerRecord record, String summary) {
    LedgerFlags.report(call, record, summary);
    if (!Base.of(call).signers().standing(record).counts()) {
      return Exit.NEEDS_APPROVAL;
    }
    if (!call.wantsJson()) {
      call.out().line("Other clones, and a gate in CI, learn of it from `surety ledger sync`.");
    }
    return Exit.OK;
  }
}
