package dev.surety.ledger;

import dev.surety.base.UserError;

/// A well-formed request that the evidence does not allow.
public final class Refusal extends UserError {
  private static final long serialVersionUID = 1;

  public Refusal(String message, String hint) {
    super(message, hint);
  }
}
