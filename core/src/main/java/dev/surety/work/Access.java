package dev.surety.work;

import dev.surety.agent.Agent;
import dev.surety.rules.Change;
import java.util.Optional;

/// What an agent may build and land. The scheduler asks here and nowhere else.
public interface Access {
  /// The name of the hold on a change that needs a person.
  String HOLD = "access";

  /// What access says of one change.
  sealed interface Ruling {
    /// Access is no obstacle.
    record Lands() implements Ruling {}

    /// The change waits for `surety approve`.
    record NeedsPerson(String reason) implements Ruling {}

    /// The change is dropped, and the ticket goes to another builder.
    record Refused(String reason) implements Ruling {}
  }

  /// Why this agent is to be given no ticket at all. Asked before anything is spent.
  Optional<String> refusal(Agent builder);

  /// Asked once the change is built, and again of the merged commit.
  Ruling on(Attempt.Start author, Change change);
}
