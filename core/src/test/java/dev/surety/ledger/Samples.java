package dev.surety.ledger;

import dev.surety.base.Sha256;
import java.time.Instant;
import java.util.Optional;

/// A record, and a way in to its reader from other packages' tests.
public final class Samples {
  public static final LedgerRecord RECORD =
      LedgerRecord.after(
          new Tip("0123456789abcdef", 6, Sha256.of("before")),
          new Statement(
              Instant.parse("2030-01-31T12:00:00.000001Z"),
              "note",
              "t-1",
              Actor.human("Zoë \"Z\""),
              "{\"text\":\"a\\nb\",\"more\":[1.50,{}]}"),
          "sig\n");

  private Samples() {}

  public static Optional<LedgerRecord> parse(String line) {
    return LedgerRecord.parse(line);
  }
}
