package dev.surety.access;

import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Person;
import dev.surety.ledger.Signers;
import dev.surety.trial.verdict.Verdict;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/// The ledger's records about access. The subject of each is an agent's name.
public record Grants(Ledger ledger) {
  private static final String VERDICT = "verdict";
  private static final String REVIEW = "probation";
  private static final String DECISION = "probation_decision";

  /// A person's word on an agent.
  ///
  /// @param ceiling HIRE to keep it, or else what it is demoted to
  /// @param settles the keys of the failures that they had before them
  record Decision(String fingerprint, Verdict ceiling, String reason, List<String> settles) {}

  public LedgerRecord approve(Grant grant, Person person) {
    return ledger.following(DECISION, REVIEW).append(VERDICT, grant.agent(), person, grant);
  }

  public LedgerRecord record(String agent, Review review) {
    return ledger.following(VERDICT).append(REVIEW, agent, Actor.SURETY, review);
  }

  /// Settles the agent's open failures. A `ceiling` below HIRE demotes it.
  public LedgerRecord decide(Mandate mandate, Verdict ceiling, String reason, Person person) {
    var settled = mandate.failures().stream().map(Review.Failure::key).toList();
    return ledger
        .following(VERDICT)
        .append(
            DECISION,
            mandate.grant().agent(),
            person,
            new Decision(mandate.grant().fingerprint(), ceiling, reason, settled));
  }

  /// The agents that have an approved verdict.
  List<String> agents(Signers signers) {
    return byPeople(ledger.find(VERDICT), signers).stream()
        .map(LedgerRecord::subject)
        .distinct()
        .toList();
  }

  /// The newest verdict on this fingerprint governs, so undoing an edit brings its verdict back.
  /// When there is none, the agent's newest is stale.
  Optional<Mandate> mandate(String agent, String fingerprint, Signers signers) {
    var all = byPeople(ledger.find(VERDICT, agent), signers);
    if (all.isEmpty()) {
      return Optional.empty();
    }
    var fitting =
        all.stream()
            .filter(record -> record.body(Grant.class).fingerprint().equals(fingerprint))
            .toList();
    var approvals = fitting.isEmpty() ? List.of(all.getLast()) : fitting;
    var newest = approvals.getLast();
    var grant = newest.body(Grant.class);
    var since = approvals.getFirst().time();
    var ceiling = Verdict.HIRE;
    var settled = new HashSet<String>();
    for (var record : byPeople(ledger.find(DECISION, agent), signers)) {
      var decision = record.body(Decision.class);
      if (decision.fingerprint().equals(grant.fingerprint())) {
        settled.addAll(decision.settles());
        if (decision.ceiling() != Verdict.HIRE) {
          var rehired =
              approvals.stream()
                  .map(LedgerRecord::time)
                  .filter(record.time()::isBefore)
                  .findFirst();
          ceiling = rehired.isPresent() ? Verdict.HIRE : decision.ceiling();
          since = rehired.orElse(since);
        }
      }
    }
    var reviews = new LinkedHashMap<String, Review>();
    var failures = new LinkedHashMap<String, Review.Failure>();
    for (var record : ledger.find(REVIEW, agent)) {
      var review = record.body(Review.class);
      if (review.fingerprint().equals(grant.fingerprint())) {
        review.failures().forEach(failure -> failures.put(failure.key(), failure));
        if (!record.time().isBefore(since)) {
          reviews.put(review.url(), review);
        }
      }
    }
    failures.keySet().removeAll(settled);
    return Optional.of(
        new Mandate(
            grant,
            newest.actor().name(),
            fitting.isEmpty(),
            since,
            ceiling,
            List.copyOf(reviews.values()),
            List.copyOf(failures.values())));
  }

  private static List<LedgerRecord> byPeople(List<LedgerRecord> records, Signers signers) {
    return records.stream()
        .filter(record -> record.actor().isHuman() && signers.standing(record).counts())
        .toList();
  }
}
