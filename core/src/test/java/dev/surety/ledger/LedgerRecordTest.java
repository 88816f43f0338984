package dev.surety.ledger;

import static dev.surety.ledger.Samples.RECORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LedgerRecordTest {
  private record Count(int text) {}

  @Test
  void anyoneCanCheckTheHashOfAnExportedLine() {
    var line = RECORD.json();

    assertThat(Sha256.of(line.replace("\"hash\":\"" + RECORD.hash() + "\",", "")))
        .isEqualTo(RECORD.hash());
    assertThat(Json.tree(line).propertyNames())
        .containsExactly(
            "hash",
            "chain",
            "seq",
            "prev",
            "signature",
            "time",
            "kind",
            "subject",
            "actor",
            "body");
  }

  @Test
  void whatIsSignedAndNamedIsTheStatementWhereverItLies() {
    var copy = LedgerRecord.after(Tip.empty("fedcba9876543210"), RECORD.statement(), "");

    assertThat(Json.tree(RECORD.statement().text()).propertyNames())
        .containsExactly("time", "kind", "subject", "actor", "body");
    assertThat(copy.id()).isEqualTo(RECORD.id()).hasSize(20);
    assertThat(copy.asJson().path("id").asString()).isEqualTo(RECORD.id());
    assertThat(copy.hash()).isNotEqualTo(RECORD.hash());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2030-01-31T12:00:00.000000001Z",
        "+999999-01-31T12:00:00Z",
        "-999999-01-31T12:00:00Z"
      })
  void aTimeThatTheStoreCannotHoldIsNotRead(String time) {
    assertThat(LedgerRecord.parse(RECORD.json().replace(RECORD.time().toString(), time))).isEmpty();
  }

  @Test
  void aBodyOfAnotherShapeIsAnErrorThatNamesTheRecord() {
    assertThatThrownBy(() -> RECORD.body(Count.class))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("Record 7 of chain 0123456789abcdef is not a note");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Ada Owner             | ' ADA  owner'        | true
          Ada Owner             | agent:ada owner      | true
          ada                   | Ａda                  | true
          ada                   | @ada                 | true
          ada                   | _ada_.               | true
          Ada <ada@example.org> | ada                  | true
          Ada ada@example.org   | ADA@example.org      | true
          ada@example.org       | bo@example.org       | false
          a.b@example.org       | ab@example.org       | false
          ada                   | adam                 | false
          """)
  void onePersonMayGoBySeveralSpellings(String name, String other, boolean same) {
    assertThat(Actor.human(name).goesBy(other)).isEqualTo(same);
    assertThat(Actor.human(other).goesBy(name)).isEqualTo(same);
  }

  @Test
  void aPersonNeedsAName() {
    assertThatThrownBy(() -> Person.unsigned(" ")).hasMessageContaining("cannot be empty");
  }
}
