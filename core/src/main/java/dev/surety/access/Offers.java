package dev.surety.access;

import dev.surety.base.UserError;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.trial.Performance;
import dev.surety.trial.Trial;
import dev.surety.trial.Trials;
import dev.surety.trial.task.Form;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/// The verdicts that a person could approve: those of this clone's trials, and those that other
/// clones left in the ledger. An offer has no effect by itself.
public record Offers(Trials trials, Ledger ledger) {
  private static final String KIND = "verdict_offer";

  /// The agent's newest verdict, or the one that it had after `trial`.
  public Grant of(String agent, Optional<String> trial) {
    return find(agent, trial)
        .orElseThrow(() ->
            new UserError(
                trial.map(id -> "No trial " + id + " is known that").orElse("No trial")
                    + " has graded a run of "
                    + agent,
                "Run `surety trial --agent "
                    + agent
                    + "`, or `surety ledger sync` if it was tried in CI."));
  }

  public Optional<Grant> find(String agent, Optional<String> trial) {
    var ids = trials.ids().stream().dropWhile(id -> !trial.orElse(id).equals(id)).toList();
    var own = new Draft(trials, agent).from(ids);
    var shared =
        ledger.find(KIND, agent).reversed().stream()
            .map(record -> record.body(Grant.class))
            .filter(grant ->
                grant.agent().equals(agent) && trial.orElse(grant.trial()).equals(grant.trial()));
    // A trial's id begins with its time.
    var all =
        Stream.concat(own.stream(), shared)
            .sorted(Comparator.comparing(Grant::trial).reversed())
            .toList();
    return all.stream()
        .filter(grant ->
            grant.form() == Form.ISSUE && grant.fingerprint().equals(all.getFirst().fingerprint()))
        .findFirst()
        .or(() -> all.stream().findFirst());
  }

  /// Whether a verdict comes from a trial that this clone held.
  public boolean isOwn(Grant grant) {
    return trials.ids().contains(grant.trial());
  }

  /// Leaves a trial's verdicts in the ledger, for a person in another clone.
  public void share(Trial trial) {
    trial.agents().stream()
        .map(Performance::name)
        .distinct()
        .flatMap(agent -> new Draft(trials, agent).from(trials.ids()).stream())
        .forEach(grant -> ledger.append(KIND, grant.agent(), Actor.SURETY, grant));
  }
}
