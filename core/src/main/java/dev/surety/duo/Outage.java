package dev.surety.duo;

import dev.surety.agent.Outcome;
import dev.surety.forge.ForgeError;
import java.util.Optional;

/// Ends a run for a reason that says nothing about the flow, and that the next run would meet too.
final class Outage extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Outcome outcome;

  Outage(Outcome outcome, String reason) {
    super(reason);
    this.outcome = outcome;
  }

  /// Nothing for a refusal that may concern one task alone.
  static Optional<Outage> of(ForgeError error) {
    var reason = error.getMessage() + ". " + error.hint();
    if (error.status() == 401 || error.status() == 403) {
      boolean spent = String.valueOf(error.getMessage()).matches("(?is).*\\b(credits?|quota)\\b.*");
      return Optional.of(
          spent
              ? new Outage(Outcome.QUOTA, String.valueOf(error.getMessage()))
              : new Outage(Outcome.CREDENTIALS, reason));
    }
    return error.isRefusal() && error.retryAfter().isEmpty()
        ? Optional.empty()
        : Optional.of(new Outage(Outcome.RETRY, reason));
  }

  Outcome outcome() {
    return outcome;
  }
}
