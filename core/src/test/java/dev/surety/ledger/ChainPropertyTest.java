package dev.surety.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Seeded damage to chains of random lengths.
class ChainPropertyTest {
  private static final List<String> COLUMNS =
      List.of("prev", "time", "kind", "subject", "actor", "signature", "hash", "body");

  @Test
  void anyEditRemovalReorderOrTruncationInTheDatabaseIsNamed(@TempDir Path folder) {
    var random = new Random(6);
    try (var clone = Clone.in(folder)) {
      var store = clone.store();
      clone.note("first");
      for (int length = 2; length <= 9; length++) {
        clone.note("note " + length);
        store.update("CREATE TABLE kept AS SELECT * FROM ledger_records");
        for (int round = 0; round < 8; round++) {
          int at = 1 + random.nextInt(length - 1);
          int later = at + 1 + random.nextInt(length - at);
          var column = COLUMNS.get(random.nextInt(COLUMNS.size()));
          int edited = random.nextBoolean() ? at : later;
          var damage =
              switch (round % 4) {
                case 0 ->
                    new Damage(
                        edited,
                        "edited",
                        "UPDATE ledger_records SET %1$s = %1$s || 1 WHERE seq = %2$d"
                            .formatted(column, edited));
                case 1 -> new Damage(at, "removed", "DELETE FROM ledger_records WHERE seq = " + at);
                case 2 ->
                    new Damage(
                        at,
                        "reordered",
                        "UPDATE ledger_records SET seq = -seq WHERE seq IN (%d, %d); UPDATE ledger_records SET seq = %d + seq WHERE seq < 0"
                            .formatted(at, later, at + later));
                default ->
                    new Damage(
                        later,
                        "truncated from " + length,
                        "DELETE FROM ledger_records WHERE seq >= " + later);
              };
          Stream.of(damage.statements().split(";", -1)).forEach(sql -> store.update(sql));

          assertThat(clone.notes()).as("%s", damage).isEmpty();
          assertThat(clone.ledger().breaksInFull())
              .as("%s", damage)
              .singleElement()
              .satisfies(found -> {
                assertThat(found.seq()).isEqualTo(damage.seq());
                assertThat(found.problem()).contains(damage.problem());
              });

          store.update("DELETE FROM ledger_records");
          store.update("INSERT INTO ledger_records SELECT * FROM kept");
          assertThat(clone.notes()).hasSize(length);
        }
        store.update("DROP TABLE kept");
      }
    }
  }

  @Test
  void aLineWithAnyOneCharacterChangedIsNoLongerAnIntactRecord() {
    var random = new Random(6);
    var line = Samples.RECORD.json();
    assertThat(LedgerRecord.parse(line)).contains(Samples.RECORD);

    for (int at = 0; at < line.length(); at++) {
      var other = "0 \"\\}x".replace(line.substring(at, at + 1), "");
      var changed =
          line.substring(0, at)
              + other.charAt(random.nextInt(other.length()))
              + line.substring(at + 1);

      assertThat(LedgerRecord.parse(changed).filter(LedgerRecord::isIntact)).as(changed).isEmpty();
    }
  }

  private record Damage(long seq, String problem, String statements) {}
}
