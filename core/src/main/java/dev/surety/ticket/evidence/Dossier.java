package dev.surety.ticket.evidence;

import dev.surety.base.UserError;
import dev.surety.git.Commit;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Person;
import dev.surety.ledger.Refusal;
import dev.surety.ledger.Signers;
import dev.surety.ledger.Standing;
import dev.surety.spec.Check;
import dev.surety.spec.Reviews;
import dev.surety.spec.Spec;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/// The records about one ticket's current spec, and the rules on who may add to them.
public final class Dossier {
  /// A record with its body and standing.
  record Item<T>(T body, Actor actor, Standing standing) {}

  private final Ledger ledger;
  private final Signers signers;
  private final boolean solo;
  private final String ticket;
  private final String path;
  private final Spec spec;
  private final Reviews reviews;
  private final List<Item<Observation>> observations;
  private final List<Item<ClickTest>> clickTests;
  private final List<Item<SignOff>> signOffs;
  private final Set<String> owners = new LinkedHashSet<>();

  Dossier(
      Ledger ledger,
      Signers signers,
      boolean solo,
      String ticket,
      Attachment attachment,
      List<String> present) {
    this.ledger = ledger;
    this.signers = signers;
    this.solo = solo;
    this.ticket = ticket;
    path = attachment.path();
    spec = Spec.parse(attachment.text());
    reviews = new Reviews(ledger, signers, spec, path);
    observations = read(Observation.KIND, Observation.class);
    clickTests = read(ClickTest.KIND, ClickTest.class);
    signOffs = read(SignOff.KIND, SignOff.class);
    // Records carry the owners of their day, so handing the ticket on does not make one
    // independent.
    owners.add(spec.header().author().name());
    owners.addAll(attachment.owners());
    owners.addAll(present);
    observations.forEach(item -> owners.addAll(item.body().owners()));
    signOffs.forEach(item -> owners.addAll(item.body().owners()));
  }

  public String ticket() {
    return ticket;
  }

  public String path() {
    return path;
  }

  public Spec spec() {
    return spec;
  }

  /// Records what Surety saw of a check.
  public Observation observe(Check check, String commit, Observation.Result result, String log) {
    var observation = observation(check, commit, result, log);
    ledger.append(Observation.KIND, ticket, Actor.SURETY, observation);
    return observation;
  }

  public LedgerRecord attest(String checkId, String commit, String note, Witness witness) {
    var check = check(checkId);
    if (check.method() != Check.Method.MANUAL) {
      throw new Refusal(
          check.id() + " is not marked manual, so a note is no evidence for it",
          "Run it with `surety ticket evidence " + ticket + "`.");
    }
    return witness.append(
        ledger,
        Observation.KIND,
        ticket,
        observation(check, commit, Observation.Result.ATTESTED, note));
  }

  public Check check(String id) {
    return spec.checks().stream()
        .filter(check -> check.id().equalsIgnoreCase(id))
        .findFirst()
        .orElseThrow(() ->
            new UserError(
                "The spec has no check " + id,
                "Use one of "
                    + spec.checks().stream().map(Check::id).collect(Collectors.joining(", "))
                    + "."));
  }

  /// The commit of the latest evidence.
  public Optional<String> workCommit() {
    return observations.reversed().stream()
        .filter(item -> item.body().spec().equals(spec.hash()))
        .map(item -> item.body().commit())
        .findFirst();
  }

  public LedgerRecord clickTest(
      String commit, String deployed, String url, boolean passed, String note, Person tester) {
    refuse(testerConflict(tester.actor()), "Ask someone who neither did nor reviewed the work.");
    if (!contains(deployed, commit)) {
      throw new Refusal(
          "The deployed commit "
              + Commit.abbreviate(deployed)
              + " does not contain the work, "
              + Commit.abbreviate(commit),
          "Deploy a commit that does. After a squash or rebase, run `surety ticket evidence "
              + ticket
              + " --commit "
              + Commit.abbreviate(deployed)
              + "` first.");
    }
    return ledger.append(
        ClickTest.KIND,
        ticket,
        tester,
        new ClickTest(spec.hash(), commit, deployed, url, passed, note));
  }

  public LedgerRecord signOff(String commit, String source, Witness signer) {
    refuse(
        signerConflict(signer.actor()),
        "Ask someone who neither did, reviewed nor click-tested the work. A lone developer can commit `solo = true` under [ticket] in surety.toml.");
    return signer.append(
        ledger,
        SignOff.KIND,
        ticket,
        new SignOff(spec.hash(), commit, source, List.copyOf(owners)));
  }

  Reviews reviews() {
    return reviews;
  }

  List<Item<Observation>> observations() {
    return observations;
  }

  List<Item<ClickTest>> clickTests() {
    return clickTests;
  }

  List<Item<SignOff>> signOffs() {
    return signOffs;
  }

  /// False too when this clone lacks either commit.
  boolean contains(String deployed, String commit) {
    var repository = ledger.repository();
    return repository
        .findCommit(deployed)
        .flatMap(one ->
            repository
                .findCommit(commit)
                .flatMap(other -> repository.mergeBase(one.id(), other.id())))
        .equals(Optional.of(commit));
  }

  boolean isOwner(Actor actor) {
    return owners.stream().anyMatch(actor::goesBy);
  }

  Optional<String> testerConflict(Actor tester) {
    return tester.isHuman()
        ? involvement(tester).map(part -> tester.name() + " " + part + ", so cannot click-test it")
        : Optional.of("A click-test takes a person");
  }

  Optional<String> signerConflict(Actor signer) {
    if (spec.header().needsHumanSignOff() && !signer.isHuman()) {
      return Optional.of("The spec says Sign-off: human, so " + signer + " cannot sign it off");
    }
    if (solo && signer.isHuman() && isOwner(signer)) {
      return Optional.empty();
    }
    boolean tested =
        clickTests.stream()
            .anyMatch(item ->
                item.body().spec().equals(spec.hash()) && signer.goesBy(item.actor().name()));
    return involvement(signer)
        .or(() -> Optional.of("click-tested " + ticket).filter(_ -> tested))
        .map(part -> signer.name() + " " + part + ", so cannot sign it off");
  }

  private Optional<String> involvement(Actor actor) {
    if (isOwner(actor)) {
      return Optional.of("is an owner of " + ticket);
    }
    return reviews.current().stream()
        .filter(entry -> actor.goesBy(entry.reviewer().name()))
        .map(entry -> "gave the " + entry.review().role() + " review of " + ticket)
        .findFirst();
  }

  private Observation observation(
      Check check, String commit, Observation.Result result, String log) {
    return new Observation(
        spec.hash(), commit, check.id(), check.target(), result, log, List.copyOf(owners));
  }

  private <T> List<Item<T>> read(String kind, Class<T> type) {
    return ledger.find(kind, ticket).stream()
        .map(record -> new Item<>(record.body(type), record.actor(), signers.standing(record)))
        .toList();
  }

  private static void refuse(Optional<String> conflict, String hint) {
    if (conflict.isPresent()) {
      throw new Refusal(conflict.get(), hint);
    }
  }
}
