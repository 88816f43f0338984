package dev.surety.gate;

import dev.surety.base.Parallel;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.EvidenceSettings;
import dev.surety.forge.Project;
import dev.surety.forge.Request;
import dev.surety.forge.RequestCommits;
import dev.surety.forge.Snapshot;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerSync;
import dev.surety.ledger.Signers;
import dev.surety.rules.Claim;
import dev.surety.store.Store;
import dev.surety.ticket.Board;
import dev.surety.verify.Submission;
import dev.surety.verify.Verifier;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Gathers the [Facts] about one request, once. A step that fails leaves a blocking reason.
final class Inquiry {
  /// What the base branch says, as it is now. The settings of the commit that a request started
  /// from could be older and laxer.
  record Base(String commit, Config config, Signers signers) {}

  private final Ledger ledger;
  private final Store store;
  private final Project project;
  private final Optional<Config> override;
  private final List<Reason> further = new ArrayList<>();

  Inquiry(Ledger ledger, Store store, Project project, Optional<Config> override) {
    this.ledger = ledger;
    this.store = store;
    this.project = project;
    this.override = override;
  }

  Facts gather(Snapshot snapshot, Optional<String> pin) {
    var request = snapshot.request();
    var gathered =
        request.state() == Request.State.OPEN
            ? attempt(
                "unreadable",
                "The request's commits or settings could not be read",
                () -> {
                  try (var commits = RequestCommits.fetch(ledger.repository(), project, request)) {
                    return gather(snapshot, pin, commits);
                  }
                })
            : Optional.<Facts>empty();
    return gathered.orElseGet(() ->
        new Facts(
            project,
            snapshot,
            Optional.empty(),
            override.orElse(Config.DEFAULTS),
            pin,
            List.of(),
            List.of(),
            further,
            List.of(),
            List.of(),
            now()));
  }

  private Facts gather(Snapshot snapshot, Optional<String> pin, RequestCommits commits) {
    var request = snapshot.request();
    var repository = commits.repository();
    var config =
        override.orElseGet(() -> Verifier.configOf(repository, Optional.of(commits.baseTip())));
    var signers = Signers.of(repository.tree(commits.baseTip()), config);
    var synced =
        Parallel.start(() -> {
          new LedgerSync(ledger, config.get(EvidenceSettings.REMOTE)).pull();
          return ledger.breaksInFull();
        });
    var findings =
        list(
            "unverified",
            "The change could not be verified",
            () ->
                new Verifier(Optional.of(config), List.of())
                    .judge(
                        Submission.between(repository, commits.target(), commits.head()),
                        Optional.of(new Claim(request.claim())))
                    .findings());
    list("ledger", "The ledger could not be synced", () -> Parallel.result(synced))
        .forEach(found -> further.add(Reason.block("ledger", found.message(), found.remedy())));
    further.addAll(
        list(
            "access",
            "Its author's access could not be determined",
            () -> new AgentReasons(ledger, signers, config).on(request, commits)));
    var subject = Decision.subject(project, request.number());
    var unreadable = "The ledger could not be read";
    // A spec is compared with its text in the head, which a shallow clone may lack.
    var evidence = commits.isView() ? new Ledger(repository, store) : ledger;
    var tickets =
        list(
            "ledger",
            unreadable,
            () ->
                new NamedTickets(evidence, new Board(repository, store), signers, config)
                    .in(request));
    var approvers =
        list(
            "ledger", unreadable, () -> new Approvals(ledger).of(subject, request.head(), signers));
    var waivers =
        list("ledger", unreadable, () -> new Waivers(ledger).usable(subject, signers, config));
    return new Facts(
        project,
        snapshot,
        Optional.of(new Base(commits.baseTip().id(), config, signers)),
        config,
        pin,
        findings,
        tickets,
        further,
        approvers,
        waivers,
        now());
  }

  private Instant now() {
    return ledger.repository().host().clock().instant();
  }

  private <T> List<T> list(String code, String what, Supplier<List<T>> step) {
    return attempt(code, what, step).orElse(List.of());
  }

  private <T> Optional<T> attempt(String code, String what, Supplier<T> step) {
    try {
      return Optional.of(step.get());
    } catch (UserError e) {
      further.add(Reason.of(code, what, e));
      return Optional.empty();
    }
  }
}
