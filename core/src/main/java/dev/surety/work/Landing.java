package dev.surety.work;

import dev.surety.gate.Approvals;
import dev.surety.git.Commit;
import dev.surety.ticket.evidence.CheckRunner;
import dev.surety.ticket.evidence.Gap;
import dev.surety.ticket.evidence.Observation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// Merges accepted changes with the tip, one at a time, and lands those whose merged commit holds
/// up.
record Landing(Site site, Destination destination) {
  /// Leaves the attempt to be landed again if the tip moves meanwhile.
  void land(Attempt attempt) {
    try (var _ = site.locks().exclusive("landing")) {
      var tip = destination.tip();
      if (!hadLanded(attempt, tip)) {
        merge(attempt, tip)
            .ifPresent(
                merged -> judge(attempt.with(attempt.delivery().of(merged.id())), tip, merged));
      }
    }
  }

  /// Completes a landing that a kill cut short, between moving the branch and storing that.
  boolean hadLanded(Attempt attempt, Commit tip) {
    var landed =
        attempt.delivery().commits().stream()
            .filter(commit -> site.branches().contains(tip.id(), commit))
            .findFirst();
    landed.ifPresent(commit -> outcomes().landed(attempt, commit, destination.name()));
    return landed.isPresent();
  }

  /// The attempt as one commit on `tip`. One made earlier is used again, since evidence may be
  /// bound to it.
  private Optional<Commit> merge(Attempt attempt, Commit tip) {
    var repository = site.repository();
    var head = repository.commit(attempt.work().head());
    var made =
        Stream.concat(
                Stream.of(head),
                attempt.delivery().commits().stream()
                    .flatMap(id -> repository.findCommit(id).stream()))
            .filter(commit -> commit.parents().equals(List.of(tip.id())))
            .findFirst();
    if (made.isPresent()) {
      return made;
    }
    if (!site.branches().contains(tip.id(), attempt.start().base())) {
      outcomes()
          .reject(
              attempt,
              List.of(
                  destination.name()
                      + " no longer holds the commit that the attempt started from"));
      return Optional.empty();
    }
    var merged = site.branches().merge(tip.id(), head.id());
    if (!merged.conflicts().isEmpty()) {
      outcomes()
          .reject(
              attempt,
              List.of(
                  "It conflicts with "
                      + destination.name()
                      + " in "
                      + String.join(", ", merged.conflicts())));
      return Optional.empty();
    }
    return Optional.of(
        site.branches()
            .commit(merged.tree(), List.of(tip.id()), attempt.start().agent(), head.message()));
  }

  private void judge(Attempt merging, Commit tip, Commit merged) {
    var inspection = Inspection.byRules(site, merging, merged).withTests(site);
    var attempt = merging.withFindings(inspection.findings());
    new Bugs(site).record(attempt, "landing", inspection.findings());
    if (inspection.judgement().blocks()) {
      outcomes().reject(attempt, Bugs.reasons(inspection.findings()));
      return;
    }
    var holds = new LinkedHashMap<>(inspection.holds());
    FollowUps.reasons(attempt, FollowUp.Verdict.DOUBT).stream()
        .filter(reason -> !holds.containsValue(reason))
        .forEach(reason -> holds.put(reason, reason));
    switch (site.access().on(attempt.start(), inspection.change())) {
      case Access.Ruling.Lands _ -> {}
      case Access.Ruling.NeedsPerson(var reason) -> holds.put(Access.HOLD, reason);
      case Access.Ruling.Refused(var reason) -> {
        outcomes().refuse(attempt, reason);
        return;
      }
    }
    if (meetsSpec(attempt, tip, merged) && isCleared(attempt, tip, holds)) {
      deliver(attempt, tip, merged);
    }
  }

  private boolean meetsSpec(Attempt attempt, Commit tip, Commit merged) {
    var evidence = site.evidence(site.subject(attempt), tip);
    var failures = new ArrayList<String>();
    evidence
        .dossier(attempt.ticket())
        .ifPresent(dossier -> {
          var runner =
              new CheckRunner(
                  site.tests(tip), dossier, merged.id(), site.repository().tree(merged));
          runner.run(dossier.spec().checks(), _ -> {}).stream()
              .filter(seen -> seen.result() != Observation.Result.PASSED)
              .forEach(seen ->
                  failures.add(
                      "The spec's check "
                          + seen.check()
                          + " ("
                          + seen.verifyBy()
                          + ") is "
                          + seen.result().id()
                          + ": "
                          + seen.log().lines().toList().reversed().stream()
                              .limit(3)
                              .toList()
                              .reversed()));
        });
    var readiness = evidence.at(attempt.ticket(), merged.id());
    readiness.gapsIn(Gap.Stage.REVIEW).forEach(gap -> failures.add(gap.message()));
    var gaps =
        readiness.gapsBeforeMerge().stream()
            .map(gap -> gap.message() + " (" + gap.remedy() + ")")
            .toList();
    if (!failures.isEmpty()) {
      outcomes().reject(attempt, failures);
    } else if (!gaps.isEmpty()) {
      outcomes().hold(attempt.in(Attempt.State.UNVOUCHED, gaps));
    }
    return failures.isEmpty() && gaps.isEmpty();
  }

  /// An approval covers only what the person was shown.
  private boolean isCleared(Attempt attempt, Commit tip, Map<String, String> holds) {
    var delivery = attempt.delivery();
    int approvals = holds.isEmpty() ? 0 : approvals(attempt, tip);
    if (holds.isEmpty()
        || (approvals > delivery.approvals() && delivery.shown().containsAll(holds.keySet()))) {
      return true;
    }
    outcomes()
        .hold(
            attempt
                .with(
                    new Attempt.Delivery(
                        delivery.commits(), List.copyOf(holds.keySet()), approvals, 0))
                .in(Attempt.State.WAITING, List.copyOf(holds.values())));
    return false;
  }

  private void deliver(Attempt attempt, Commit tip, Commit merged) {
    var ticket = site.subject(attempt);
    site.save(attempt);
    if (!Outcomes.isOurs(ticket)) {
      return;
    }
    switch (destination) {
      case LandingBranch branch -> {
        if (branch.advance(tip, merged)) {
          outcomes().landed(attempt, merged.id(), branch.name());
        }
      }
      case Proposals requests -> {
        int number = requests.propose(attempt, merged, site.hasSpec(ticket));
        var delivery = attempt.delivery();
        outcomes()
            .hold(
                attempt
                    .with(
                        new Attempt.Delivery(
                            delivery.commits(), delivery.shown(), delivery.approvals(), number))
                    .in(Attempt.State.PROPOSED, List.of("Request " + number + " is open")));
      }
    }
  }

  /// Moves on an attempt that waits, if what it waits for has happened.
  void lookAgain(Attempt attempt) {
    var base = site.repository().commit(attempt.start().base());
    var delivery = attempt.delivery();
    if ((attempt.state() == Attempt.State.WAITING
            && approvals(attempt, base) > delivery.approvals()
            && approvals(attempt, destination.tip()) > delivery.approvals())
        || (attempt.state() == Attempt.State.UNVOUCHED
            && site.evidence(site.subject(attempt), base)
                .at(attempt.ticket(), delivery.commit())
                .gapsBeforeMerge()
                .isEmpty())) {
      outcomes().release(attempt);
    } else if (attempt.state() == Attempt.State.PROPOSED
        && destination instanceof Proposals requests) {
      var request = requests.poll(delivery.request()).orElseThrow(Held::quietly);
      switch (request.state()) {
        case OPEN -> throw Held.quietly();
        case MERGED ->
            outcomes()
                .landed(
                    attempt,
                    request.mergeCommit().isEmpty() ? request.head() : request.mergeCommit(),
                    requests.name());
        case CLOSED ->
            outcomes()
                .giveUp(
                    attempt,
                    List.of("Request " + request.number() + " was closed without being merged"));
      }
    } else {
      throw Held.dormant();
    }
  }

  private int approvals(Attempt attempt, Commit base) {
    return new Approvals(site.ledger())
        .of(attempt.ticket(), attempt.work().head(), site.signers(base))
        .size();
  }

  private Outcomes outcomes() {
    return new Outcomes(site);
  }
}
