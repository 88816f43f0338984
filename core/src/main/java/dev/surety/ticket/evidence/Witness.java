package dev.surety.ticket.evidence;

import dev.surety.base.UserError;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Person;
import java.util.Optional;

/// Who vouches for something: a person, who may sign, or an agent.
public record Witness(Actor actor, Optional<Person> person) {
  public static Witness of(Person person) {
    return new Witness(person.actor(), Optional.of(person));
  }

  public static Witness agent(String name) {
    if (name.isBlank()) {
      throw new UserError("An agent's name cannot be empty", "Give the name after --agent.");
    }
    return new Witness(Actor.agent(name), Optional.empty());
  }

  LedgerRecord append(Ledger ledger, String kind, String subject, Object body) {
    return person.isPresent()
        ? ledger.append(kind, subject, person.get(), body)
        : ledger.append(kind, subject, actor, body);
  }
}
