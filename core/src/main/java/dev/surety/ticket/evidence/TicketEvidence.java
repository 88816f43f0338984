package dev.surety.ticket.evidence;

import dev.surety.base.TextInput;
import dev.surety.config.Config;
import dev.surety.config.EvidenceSettings;
import dev.surety.git.Commit;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Refusal;
import dev.surety.ledger.Signers;
import dev.surety.sandbox.Shell;
import dev.surety.spec.Reviews;
import dev.surety.spec.Spec;
import dev.surety.ticket.Closure;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/// Answers, from the ledger alone, whether a ticket is done as its spec defines.
public final class TicketEvidence {
  private final Ledger ledger;
  private final Signers signers;
  private final Config config;
  private final List<String> owners;

  /// `signers` and `config` are the base's.
  public TicketEvidence(Ledger ledger, Signers signers, Config config) {
    this(ledger, signers, config, List.of());
  }

  /// For a caller that has the board, and so knows who owns the ticket today.
  public TicketEvidence(Ledger ledger, Signers signers, Config config, List<String> owners) {
    this.ledger = ledger;
    this.signers = signers;
    this.config = config;
    this.owners = List.copyOf(owners);
  }

  /// Binds a linted, reviewed spec to the ticket, in place of any earlier one.
  public LedgerRecord attach(String ticket, Spec spec, String path) {
    ledger.requireWhole();
    var lacks = new Reviews(ledger, signers, spec.linted(path), path).lacks();
    if (!lacks.isEmpty()) {
      throw new Refusal(
          lacks.stream().map(Reviews.Lack::message).collect(Collectors.joining(". ")),
          lacks.getFirst().remedy());
    }
    return ledger
        .following(Closure.KIND)
        .append(
            Closure.ATTACHMENT,
            ticket,
            Actor.SURETY,
            new Attachment(path, spec.hash(), spec.text(), owners));
  }

  /// Empty for a ticket without a spec.
  public Optional<Dossier> dossier(String ticket) {
    return ledger.find(Closure.ATTACHMENT, ticket).reversed().stream()
        .findFirst()
        .map(record ->
            new Dossier(
                ledger,
                signers,
                config.get(EvidenceSettings.SOLO),
                ticket,
                record.body(Attachment.class),
                owners));
  }

  public Dossier require(String ticket) {
    ledger.requireWhole();
    return dossier(ticket)
        .orElseThrow(() ->
            new Refusal(
                ticket + " has no spec",
                "Run `surety ticket attach "
                    + Shell.quote(ticket)
                    + " FILE`, or `surety ledger sync` if another clone did."));
  }

  /// What is missing or stale on `commit`, a full id.
  public Readiness at(String ticket, String commit) {
    return at(ticket, commit, _ -> Optional.empty());
  }

  /// The same for the commit that is checked out, where the spec may have been edited since.
  public Readiness inCheckout(String ticket, String head) {
    var root = ledger.repository().root();
    return at(
        ticket,
        head,
        path ->
            Optional.of(root.resolve(path).normalize())
                .filter(file -> file.startsWith(root) && Files.isRegularFile(file))
                .map(file -> TextInput.read(file, 1)));
  }

  /// `workingCopy` gives the text of a file in the checkout, where the spec may have been edited.
  public Readiness at(
      String ticket, String commit, Function<String, Optional<String>> workingCopy) {
    var gaps = new ArrayList<Gap>();
    ledger
        .breaksInFull()
        .forEach(broken -> gaps.add(new Gap(Gap.Stage.LEDGER, broken.message(), broken.remedy())));
    var found = dossier(ticket);
    if (found.isEmpty()) {
      gaps.add(
          new Gap(
              Gap.Stage.SPEC,
              ticket + " has no spec",
              "surety ticket attach "
                  + Shell.quote(ticket)
                  + " FILE (a ticket that needs none is closed with `surety ticket close`)"));
      return new Readiness(commit, Optional.empty(), List.of(), Map.of(), gaps, List.of());
    }
    var dossier = found.get();
    var path = dossier.path();
    var repository = ledger.repository();
    var remedy =
        "surety spec status "
            + Shell.quote(path)
            + ", then surety ticket attach "
            + Shell.quote(ticket)
            + " "
            + Shell.quote(path);
    Predicate<String> differs = text -> !Spec.parse(text).hash().equals(dossier.spec().hash());
    if (!dossier.spec().problems().isEmpty()) {
      gaps.add(new Gap(Gap.Stage.REVIEW, "The attached spec fails lint", remedy));
    } else if (workingCopy.apply(path).filter(differs).isPresent()) {
      gaps.add(
          new Gap(
              Gap.Stage.REVIEW,
              "The attached spec and its reviews are stale: " + path + " has changed",
              remedy));
    } else if (repository
        .findCommit(commit)
        .flatMap(at -> repository.tree(at).text(path))
        .filter(differs)
        .isPresent()) {
      gaps.add(
          new Gap(
              Gap.Stage.REVIEW,
              "The reviews are stale: "
                  + path
                  + " in "
                  + Commit.abbreviate(commit)
                  + " is not the attached spec",
              "commit the attached text, or " + remedy));
    }
    return new Assessment(dossier, commit, gaps).result();
  }
}
