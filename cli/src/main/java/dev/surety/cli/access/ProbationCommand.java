package dev.surety.cli.access;

import dev.surety.access.Accounts;
import dev.surety.access.Explanation;
import dev.surety.access.Mandate;
import dev.surety.access.Permissions;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.Base;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.cli.gate.NamedRequest;
import dev.surety.config.EvidenceSettings;
import dev.surety.forge.Forge;
import dev.surety.ledger.LedgerSync;
import dev.surety.probation.Probation;
import dev.surety.probation.Progress;
import dev.surety.ticket.Board;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// `surety probation`.
final class ProbationCommand implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "probation",
        "[AGENT...]",
        "Grade hired agents' first real requests, and flag any that fails.",
        "surety probation claude",
        NamedRequest.REPO);
  }

  @Override
  public Exit run(Invocation call) {
    var base = Base.of(call);
    var ledger = LedgerFlags.ledger(call);
    var sync = new LedgerSync(ledger, base.config().get(EvidenceSettings.REMOTE));
    var forge = Forge.open(call.repository(), call.value(NamedRequest.REPO), Optional.empty());
    var _ = sync.pull();
    ledger.requireWhole();
    var probation =
        new Probation(
            ledger,
            new Board(call.repository(), call.store()),
            forge,
            base.signers(),
            base.config());
    var results =
        watched(
                call,
                new Permissions(ledger, base.signers(), base.config()),
                new Accounts(base.config()))
            .stream()
            .map(probation::watch)
            .toList();
    call.print(
        results,
        out -> {
          results.forEach(progress -> write(progress, out));
          if (results.isEmpty()) {
            out.line("No agent in the default branch's settings is on probation.");
          }
        });
    if (!results.isEmpty()) {
      share(call, sync);
    }
    if (results.stream().anyMatch(progress -> progress.status() == Progress.Status.FLAGGED)) {
      return Exit.REFUSED;
    }
    if (results.stream().anyMatch(progress -> !progress.unread().isEmpty())) {
      throw new UserError(
          "Not every request could be graded",
          "Remove the cause given with each, and run this again.");
    }
    return Exit.OK;
  }

  /// An agent that cannot be watched is an error if it was asked for, and a warning otherwise.
  private static List<Mandate> watched(
      Invocation call, Permissions permissions, Accounts accounts) {
    for (var agent : call.operands()) {
      if (permissions.today(agent).isEmpty()) {
        throw new UserError(
            "The default branch's settings have no agent named " + agent,
            "Commit its table under [agents] there.");
      }
    }
    var named =
        call.operands().stream()
            .distinct()
            .map(agent -> permissions.mandate(agent).orElseThrow(() -> Subject.untried(agent)))
            .toList();
    var watched = new ArrayList<Mandate>();
    for (var mandate : named.isEmpty() ? permissions.mandates() : named) {
      var obstacle = obstacle(mandate, accounts);
      if (obstacle.isEmpty()) {
        watched.add(mandate);
      } else if (named.isEmpty()) {
        warn(call, obstacle.get());
      } else {
        throw obstacle.get();
      }
    }
    return watched;
  }

  private static Optional<UserError> obstacle(Mandate mandate, Accounts accounts) {
    var agent = mandate.grant().agent();
    if (mandate.stale()) {
      return Optional.of(
          new UserError(
              "The verdict on " + agent + " is stale", "Renew it with `surety trial --stale`."));
    }
    if (!mandate.grant().hiredAnywhere()) {
      return Optional.of(
          new UserError(
              "The agent " + agent + " is hired in no area",
              "Nothing of its lands without a person."));
    }
    return accounts.agents().contains(agent)
        ? Optional.empty()
        : Optional.of(
            new UserError(
                "No forge account is known for " + agent,
                "Set agents." + agent + ".accounts in the default branch's surety.toml."));
  }

  private static void share(Invocation call, LedgerSync sync) {
    try {
      var _ = sync.exchange();
    } catch (UserError e) {
      warn(
          call,
          new UserError("No other clone knows these results yet: " + e.getMessage(), e.hint(), e));
    }
  }

  private static void warn(Invocation call, UserError problem) {
    call.err()
        .write(Style.YELLOW, "warning: ")
        .line(Terminal.oneLine(problem.getMessage() + ". " + problem.hint()));
  }

  private static void write(Progress progress, Terminal out) {
    out.write(Style.BOLD, Terminal.oneLine(progress.agent()) + ": ")
        .line(
            "%s, with %d of %d requests graded"
                .formatted(
                    switch (progress.status()) {
                      case UNDER_WAY -> "on probation";
                      case PASSED -> "passed probation";
                      case FLAGGED -> "flagged for demotion";
                    },
                    progress.requests().size(),
                    progress.required()));
    for (var review : progress.requests()) {
      out.line(
          Terminal.oneLine(
              "  "
                  + (review.failures().isEmpty() ? "clean   " : "failed  ")
                  + review.url()
                  + (review.open() ? " (still open)" : "")));
      review
          .findings()
          .forEach(finding -> {
            out.line("    " + Explanation.describe(finding));
            finding.evidence().lines().forEach(quoted -> out.line("      | " + quoted));
          });
    }
    progress.failures().stream()
        .filter(failure ->
            progress.requests().stream().noneMatch(review -> review.failures().contains(failure)))
        .forEach(failure -> out.line("  earlier " + failure.line()));
    progress.unread().forEach(line -> out.line(Terminal.oneLine("  unread  " + line)));
    if (progress.ticket() != null) {
      out.line(
          "Its changes need a person until someone decides: see `surety ticket show "
              + progress.ticket()
              + "`.");
    }
  }
}
