package dev.surety.gate.guard;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.forge.Forge;
import dev.surety.gate.Decision;
import dev.surety.gate.Gate;
import dev.surety.gate.Outcome;
import dev.surety.gate.Reason;
import dev.surety.git.Repository;
import dev.surety.ledger.Ledger;
import dev.surety.store.Store;
import java.util.HashMap;
import java.util.Optional;

/// The guard's rulings on requests, which rest on the gate's decisions.
record ForgeRulings(Guard guard) {
  private static final int RECENT_DECISIONS = 200;

  Ruling onMerge(Act.Merge merge) {
    var target = merge.target();
    try (var repository = open(target);
        var store = Store.open(repository.stateDirectory())) {
      var forge = forge(repository, target);
      requireOwnServer(target, forge);
      return ask(new Gate(repository, store, forge, guard.override()), merge);
    }
  }

  Ruling ask(Gate gate, Act.Merge merge) {
    var preview =
        gate.preview(gate.forge().number(merge.target().request()), Optional.of(merge.pin()));
    // Nothing here learns whether the merge happened, so nothing could take a green status back.
    if (preview.allows() && preview.needsStatus()) {
      return Ruling.refuse(
          merge,
          "It rests on a waiver, and the forge requires the gate's status. Use: "
              + preview.mergeCommand());
    }
    var decision =
        switch (guard.mode()) {
          case ENFORCE -> gate.admit(preview);
          case OBSERVE -> gate.record(preview);
          case EXPLAIN -> preview;
        };
    return decision.allows()
        ? Ruling.allow(merge, decision.summary())
        : new Ruling(
            merge.description(),
            false,
            decision.reasons().stream().filter(Reason::stops).map(Reason::line).toList());
  }

  /// An agent may review, but not give the approval for which the gate is waiting on a person.
  Ruling onReview(Act.Review review) {
    var allowed = Ruling.allow(review, "The gate is not waiting for a person on that request.");
    try (var repository = open(review.target());
        var store = Store.open(repository.stateDirectory())) {
      var project = forge(repository, review.target()).project();
      var number =
          review.target().request().replaceFirst("^[#!]|.*/(?:pulls?|merge_requests)/", "");
      var latest = new HashMap<String, Decision>();
      for (var entry :
          new Ledger(repository, store)
              .newest(Optional.of(Decision.KIND), Optional.empty(), RECENT_DECISIONS)) {
        boolean mayBeMeant =
            number.matches("\\d+")
                ? entry.subject().equals(project.id() + "#" + number)
                : entry.subject().startsWith(project.id() + "#");
        if (mayBeMeant) {
          latest.putIfAbsent(entry.subject(), entry.body(Decision.class));
        }
      }
      return latest.values().stream()
          .filter(decision ->
              decision.reasons().stream()
                  .anyMatch(reason -> reason.outcome() == Outcome.NEEDS_APPROVAL))
          .findFirst()
          .map(waiting ->
              Ruling.refuse(
                  review,
                  "Request "
                      + waiting.request()
                      + " waits for a person's approval, which the forge would take this for. Ask them to review it. For another request, give its number."))
          .orElse(allowed);
    } catch (UserError _) {
      return allowed;
    }
  }

  private Repository open(Act.Target target) {
    var environment = new HashMap<>(guard.host().environment());
    environment.putAll(target.variables());
    return Repository.open(
        new Host(environment, guard.host().clock()), target.directory().orElse(guard.directory()));
  }

  private static Forge forge(Repository repository, Act.Target target) {
    var named = target.request().contains("://") ? target.request() : target.repository();
    return Forge.open(
        repository,
        Optional.of(named).filter(name -> !name.isEmpty()),
        Optional.of(target.forge()));
  }

  /// The hook runs before the user is asked and outside the agent's sandbox, so the command must
  /// not be able to choose where the user's token is sent.
  private void requireOwnServer(Act.Target target, Forge forge) {
    try (var own = Repository.open(guard.host(), target.directory().orElse(guard.directory()))) {
      var server =
          Forge.open(own, Optional.empty(), Optional.of(target.forge())).project().server();
      if (!server.equals(forge.project().server())) {
        throw new UserError(
            "it is on " + forge.project().server() + ", and this clone's forge is " + server,
            "Run the merge in a clone of that repository.");
      }
    }
  }
}
