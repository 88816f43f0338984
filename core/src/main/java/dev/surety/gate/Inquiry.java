package dev.surety.gate;

import dev.surety.base.Parallel;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.EvidenceSettings;
import dev.surety.forge.Project;
import dev.surety.forge.Request;
import dev.surety.forge.RequestCommits;
import dev.surety.forge.Snapshot;
import dev.surety.git.Commit;
import dev.surety.git.Repository;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.LedgerSync;
import dev.surety.ledger.Signers;
import dev.surety.rules.Claim;
import dev.surety.rules.Finding;
import dev.surety.ticket.Closure;
import dev.surety.ticket.evidence.TicketEvidence;
import dev.surety.verify.Submission;
import dev.surety.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Gathers the [Facts] about a request. A step that fails leaves a blocking reason.
final class Inquiry {
  private final Ledger ledger;
  private final Repository repository;
  private final Project project;
  private final Optional<Config> override;

  Inquiry(Ledger ledger, Project project, Optional<Config> override) {
    this.ledger = ledger;
    this.project = project;
    this.override = override;
    repository = ledger.repository();
  }

  /// The settings of the base branch as it is now. Those of the commit that a request started from
  /// could be older and laxer.
  Config configAt(Optional<Commit> baseTip) {
    return override.orElseGet(() -> Verifier.configOf(repository, baseTip));
  }

  Facts gather(Snapshot snapshot, Optional<String> pin) {
    var request = snapshot.request();
    var now = repository.host().clock().instant();
    var further = new ArrayList<Reason>();
    var known =
        request.state() == Request.State.OPEN
            ? attempt(
                further,
                "unreadable",
                "The request's commits or settings could not be read",
                () -> base(request))
            : Optional.<Base>empty();
    if (known.isEmpty()) {
      return new Facts(
          project,
          snapshot,
          "",
          override.orElse(Config.DEFAULTS),
          pin,
          List.of(),
          List.of(),
          further,
          List.of(),
          List.of(),
          now);
    }
    var base = known.get();
    var synced =
        Parallel.start(() -> {
          new LedgerSync(ledger, base.config().get(EvidenceSettings.REMOTE)).pull();
          return ledger.breaksInFull();
        });
    var findings =
        attempt(
            further,
            "unverified",
            "The change could not be verified",
            () -> findings(request, base));
    attempt(further, "ledger", "The ledger could not be synced", () -> Parallel.result(synced))
        .orElse(List.of())
        .forEach(found -> further.add(Reason.block("ledger", found.message(), found.remedy())));
    var subject = Decision.subject(project, request.number());
    var unreadable = "The ledger could not be read";
    attempt(
            further,
            "access",
            "Its author's access could not be determined",
            () ->
                new AgentReasons(ledger, base.signers(), base.config()).on(request, base.commits()))
        .ifPresent(further::addAll);
    return new Facts(
        project,
        snapshot,
        base.commits().baseTip().id(),
        base.config(),
        pin,
        findings.orElse(List.of()),
        attempt(further, "ledger", unreadable, () -> tickets(request, base)).orElse(List.of()),
        further,
        attempt(
                further,
                "ledger",
                unreadable,
                () -> new Approvals(ledger).of(subject, request.head(), base.signers()))
            .orElse(List.of()),
        attempt(
                further,
                "ledger",
                unreadable,
                () -> new Waivers(ledger).usable(subject, base.signers(), base.config()))
            .orElse(List.of()),
        now);
  }

  private record Base(RequestCommits commits, Config config, Signers signers) {}

  private Base base(Request request) {
    var commits = RequestCommits.fetch(repository, project, request);
    var config = configAt(Optional.of(commits.baseTip()));
    return new Base(commits, config, Signers.of(repository.tree(commits.baseTip()), config));
  }

  private List<Finding> findings(Request request, Base base) {
    var submission = Submission.between(repository, base.commits().target(), base.commits().head());
    return new Verifier(Optional.of(base.config()), List.of())
        .judge(submission, Optional.of(new Claim(request.claim())))
        .findings();
  }

  private List<Facts.Ticket> tickets(Request request, Base base) {
    var evidence = new TicketEvidence(ledger, base.signers(), base.config());
    var tickets = new ArrayList<Facts.Ticket>();
    for (var written : TicketLine.idsIn(request.description())) {
      var id =
          evidence.dossier(written).isPresent()
              ? written
              : TicketLine.meant(
                  written,
                  ledger.find(Closure.ATTACHMENT).stream().map(LedgerRecord::subject).toList());
      var readiness = evidence.at(id, request.head());
      var gaps =
          readiness.gapsBeforeMerge().stream()
              .map(gap ->
                  Reason.block("ticket", "Ticket " + id + ": " + gap.message(), gap.remedy()));
      tickets.add(new Facts.Ticket(id, readiness.hasSpec(), gaps.toList()));
    }
    return tickets;
  }

  private static <T> Optional<T> attempt(
      List<Reason> failures, String code, String what, Supplier<T> step) {
    try {
      return Optional.of(step.get());
    } catch (UserError e) {
      failures.add(Reason.of(code, what, e));
      return Optional.empty();
    }
  }
}
