package dev.surety.gate;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Signers;
import dev.surety.ledger.Standing;
import java.util.Locale;

/// Why an approver's name is believed.
public enum Assurance {
  /// An allowed signer of that name signed the record.
  SIGNED,
  /// The guard saw the main agent give the command.
  STAMPED,
  /// Whoever ran the command said so.
  ASSERTED;

  public static Assurance of(LedgerRecord record, Signers signers) {
    if (!record.actor().isHuman()) {
      return STAMPED;
    }
    return signers.standing(record) == Standing.SIGNED ? SIGNED : ASSERTED;
  }

  @JsonValue
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
