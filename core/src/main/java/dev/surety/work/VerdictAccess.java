package dev.surety.work;

import dev.surety.access.Permissions;
import dev.surety.agent.Agent;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.Signers;
import dev.surety.rules.Change;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/// Access by the verdicts that people have approved.
///
/// @param today by the settings that cast the roles. A change must also pass by those of its base.
public record VerdictAccess(Ledger ledger, Permissions today) implements Access {
  @Override
  public Optional<String> refusal(Agent builder) {
    return today.refusalOf(builder).map(dev.surety.access.Ruling::line);
  }

  @Override
  public Ruling on(Attempt.Start author, Change change) {
    ledger.requireWhole();
    var atBase =
        new Permissions(ledger, Signers.of(change.before(), change.config()), change.config());
    return Stream.of(today, atBase)
        .flatMap(permissions ->
            permissions.on(author.agent(), author.fingerprint(), change.files()).stream())
        .max(Comparator.comparing(ruling -> ruling.clearance()))
        .<Ruling>map(ruling ->
            switch (ruling.clearance()) {
              case LANDS -> new Ruling.Lands();
              case NEEDS_PERSON -> new Ruling.NeedsPerson(ruling.line());
              case REFUSED -> new Ruling.Refused(ruling.line());
            })
        .orElseGet(Ruling.Lands::new);
  }
}
