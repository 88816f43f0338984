package dev.surety.spec;

import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Refusal;
import dev.surety.ledger.Signers;
import dev.surety.ledger.Standing;
import dev.surety.sandbox.Shell;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/// The reviews that the ledger holds of one spec, and whether they are enough.
public final class Reviews {
  /// `state` is `current`, `superseded`, stale (of another text) or `not counted`.
  public record Entry(Review review, Actor reviewer, Standing standing, String state) {}

  /// What stands between the spec and being reviewed, and the command that would clear it.
  public record Lack(String message, String remedy) {}

  private static final String CURRENT = "current";
  private static final String STALE = "stale";

  private final Spec spec;
  private final String path;
  private final List<Entry> entries = new ArrayList<>();

  /// `path` is the spec's file, from the repository's root. It only serves to find stale reviews.
  public Reviews(Ledger ledger, Signers signers, Spec spec, String path) {
    this.spec = spec;
    this.path = path;
    var hash = spec.hash();
    var settled = new HashSet<String>();
    for (var record : ledger.find(Review.KIND, hash).reversed()) {
      var review = record.body(Review.class);
      var standing = signers.standing(record);
      var state =
          !standing.counts()
              ? standing.label()
              : settled.add(review.role()) ? CURRENT : "superseded";
      entries.addFirst(new Entry(review, record.actor(), standing, state));
    }
    for (var record :
        settled.containsAll(Review.ROLES)
            ? List.<LedgerRecord>of()
            : ledger.find(Review.KIND).reversed()) {
      var review = record.body(Review.class);
      if (review.path().equals(path)
          && !record.subject().equals(hash)
          && settled.add(review.role())) {
        entries.addFirst(new Entry(review, record.actor(), signers.standing(record), STALE));
      }
    }
  }

  /// Oldest first. A role with no review of this text shows its last stale one.
  public List<Entry> entries() {
    return List.copyOf(entries);
  }

  /// The latest review that counts in each role.
  public List<Entry> current() {
    return entries.stream().filter(entry -> entry.state().equals(CURRENT)).toList();
  }

  /// Refuses a reviewer who may not take `role`.
  public void admit(String role, Actor reviewer, String family) {
    conflict(role, reviewer, family)
        .ifPresent(reason -> {
          throw new Refusal(reason, "Ask another person, or a model of another family.");
        });
  }

  public List<Lack> lacks() {
    var lacks = new ArrayList<Lack>();
    for (var role : Review.ROLES) {
      var command =
          "surety spec review "
              + Shell.quote(path)
              + " --role "
              + role
              + " --verdict accept --human NAME --source TEXT";
      var entry = inRole(role, CURRENT);
      if (entry.isPresent() && !entry.get().review().accepts()) {
        lacks.add(
            new Lack(
                "The " + role + " review by " + entry.get().reviewer() + " blocks the spec",
                command));
      } else if (entry.isPresent()) {
        conflict(role, entry.get().reviewer(), entry.get().review().family())
            .ifPresent(reason -> lacks.add(new Lack(reason, command)));
      } else if (inRole(role, Standing.NOT_COUNTED.label()).isPresent()) {
        lacks.add(
            new Lack(
                "The " + role + " review is not signed by an allowed signer",
                command + " --key FILE"));
      } else {
        var state =
            inRole(role, STALE).isPresent() ? "is stale: the spec has changed since" : "is missing";
        lacks.add(new Lack("The " + role + " review " + state, command));
      }
    }
    return lacks;
  }

  /// The current reviews that rest on someone's word.
  public List<String> selfAttested() {
    return current().stream()
        .filter(entry ->
            entry.standing() == Standing.SELF_ATTESTED && !entry.reviewer().kind().equals("agent"))
        .map(entry -> entry.review().role() + " review by " + entry.reviewer())
        .toList();
  }

  private Optional<Entry> inRole(String role, String state) {
    return entries.stream()
        .filter(entry -> entry.review().role().equals(role) && entry.state().equals(state))
        .findFirst();
  }

  private Optional<String> conflict(String role, Actor reviewer, String family) {
    if (reviewer.goesBy(spec.header().author().name())) {
      return Optional.of(
          reviewer.name() + " is the spec's author, so cannot give its " + role + " review");
    }
    for (var other :
        current().stream().filter(entry -> !entry.review().role().equals(role)).toList()) {
      var both = other.review().role() + " review, so cannot also give the " + role + " review";
      if (reviewer.goesBy(other.reviewer().name())) {
        return Optional.of(reviewer.name() + " gave the " + both);
      }
      if (!family.isEmpty() && family.equals(other.review().family())) {
        return Optional.of("The model family " + family + " gave the " + both);
      }
    }
    return Optional.empty();
  }
}
