package dev.surety.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// A ledger too large for each lookup to verify, with damage that the database's triggers miss.
class LargeLedgerTest {
  private static final String HIDE =
      "DROP TRIGGER ledger_updated; UPDATE ledger_records SET kind = 'hidden' WHERE seq = 2";

  @TempDir Path folder;
  private Clone clone;

  @BeforeEach
  void fill() {
    clone = Clone.sharing(folder, "one");
    clone.note("accept");
    clone.fill(clone.note("block"), 5_000);
  }

  @AfterEach
  void close() {
    clone.close();
  }

  @Test
  void aDecisionFindsItEvenInAProcessThatHasCheckedBefore() {
    var ledger = clone.ledger();
    ledger.requireWhole();
    clone.tamper(HIDE);

    assertThat(clone.ledger().breaks()).as("a lookup reads only what was flagged").isEmpty();
    assertThatThrownBy(ledger::requireWhole)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("Record 2 ");
    assertThat(clone.notes()).isEmpty();
  }

  @Test
  void aLookupChecksWhatItReturns() {
    clone.tamper(
        "DROP TRIGGER ledger_updated; UPDATE ledger_records SET body = '{\"text\":\"x\"}' WHERE seq = 2");

    assertThat(clone.notes()).isEmpty();
  }

  @Test
  void aSyncDoesNotPassItOn() {
    clone.tamper(HIDE);

    var result = clone.sync();

    assertThat(result.sent()).isZero();
    assertThat(result.breaks()).extracting(Break::seq).containsExactly(2L);
  }
}
