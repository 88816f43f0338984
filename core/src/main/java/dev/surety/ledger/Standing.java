package dev.surety.ledger;

/// How far the name on a record can be trusted.
public enum Standing {
  /// An allowed signer of that name signed it.
  SIGNED("signed"),
  /// The name is taken on trust.
  SELF_ATTESTED("self-attested"),
  /// It names a person, signers are configured, and that person's valid signature is missing.
  NOT_COUNTED("not counted");

  private final String label;

  Standing(String label) {
    this.label = label;
  }

  public boolean counts() {
    return this != NOT_COUNTED;
  }

  public String label() {
    return label;
  }
}
