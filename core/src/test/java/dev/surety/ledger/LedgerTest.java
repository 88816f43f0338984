package dev.surety.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Sha256;
import dev.surety.config.Config;
import dev.surety.testkit.Tools;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerTest {
  @TempDir Path folder;
  private Clone clone;
  private String chain;

  @BeforeEach
  void writeFourRecords() {
    clone = Clone.in(folder, "one");
    Stream.of("a", "b", "c").forEach(clone::note);
    chain = clone.note("d").chain();
  }

  @AfterEach
  void close() {
    clone.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          UPDATE ledger_records SET body = '{"text":"x"}' WHERE seq = 2     | 2 | was edited
          UPDATE ledger_records SET actor = 'human:lead' WHERE seq = 4      | 4 | was edited
          UPDATE ledger_records SET subject = 'other' WHERE seq = 1         | 1 | was edited
          UPDATE ledger_records SET time = 'noon' WHERE seq = 3             | 3 | was edited
          DELETE FROM ledger_records WHERE seq = 2                          | 2 | was removed
          UPDATE ledger_records SET seq = -seq WHERE seq IN (2, 3); UPDATE ledger_records SET seq = 5 + seq WHERE seq < 0 | 2 | was reordered
          DELETE FROM ledger_records WHERE seq > 2                          | 3 | truncated from 4 records
          DELETE FROM ledger_records WHERE seq = 4; UPDATE ledger_chains SET length = 3, checked = 3, head = (SELECT hash FROM ledger_records WHERE seq = 3) | 4 | truncated
          DELETE FROM ledger_records; DELETE FROM ledger_chains             | 1 | truncated
          DROP TRIGGER ledger_deleted; DELETE FROM ledger_records WHERE seq = 3 | 3 | was removed
          """)
  void tamperingIsNamedAndNothingIsHonoured(String statements, int seq, String problem) {
    assertThat(clone.notes()).containsExactly("a", "b", "c", "d");
    Stream.of(statements.split(";", -1)).forEach(sql -> clone.store().update(sql));

    assertThat(clone.notes()).isEmpty();
    assertThat(clone.ledger().verify())
        .singleElement()
        .extracting(Break::message)
        .asString()
        .startsWith("Record " + seq + " of chain " + chain)
        .contains(problem);
  }

  @Test
  void aDecisionFindsDamageThatNoTriggerSawInALargeLedger() {
    var writer = clone.ledger();
    clone
        .store()
        .atomically(() ->
            IntStream.range(0, 5_000)
                .forEach(i -> writer.append("filler", "n" + i, Actor.SURETY, Map.of())));
    clone.store().update("DROP TRIGGER ledger_updated");
    clone.store().update("UPDATE ledger_records SET kind = 'hidden' WHERE seq = 2");

    assertThat(clone.ledger().breaksInFull()).extracting(Break::seq).containsExactly(2L);
    assertThat(clone.notes()).isEmpty();
  }

  @Test
  void aLongLivedReaderNoticesALaterEdit() {
    var ledger = clone.ledger();
    assertThat(ledger.find("note")).hasSize(4);
    clone.store().update("UPDATE ledger_records SET kind = 'hidden' WHERE seq = 2");
    assertThat(ledger.find("note")).isEmpty();
  }

  @Test
  void aBrokenChainTakesNoMoreRecordsUntilItIsRetired() {
    assertThatThrownBy(() -> clone.ledger().retire(chain, Person.unsigned("lead")))
        .hasMessageContaining("No chain");
    clone.store().update("DELETE FROM ledger_records WHERE seq = 2");
    assertThatThrownBy(() -> clone.note("e")).isInstanceOf(Refusal.class);

    var retirement = clone.ledger().retire(chain, Person.unsigned("lead"));
    clone.note("e");

    assertThat(retirement.chain()).isNotEqualTo(chain);
    assertThat(clone.ledger().verify()).isEmpty();
    assertThat(clone.notes()).containsExactly("e");
  }

  @Test
  void anAppendThatIsRolledBackLeavesTheChainWhole() {
    assertThatThrownBy(() ->
            clone
                .store()
                .atomically(() -> {
                  clone.note("lost");
                  throw new IllegalStateException();
                }))
        .isInstanceOf(IllegalStateException.class);
    assertThat(clone.ledger().verify()).isEmpty();
    assertThat(clone.notes()).hasSize(4);
  }

  @Test
  void aSlowClockDoesNotPutARecordBeforeThoseItSaw() {
    try (var slow =
        Clone.open(
            clone.git(),
            clone.git().root(),
            Clock.offset(Clock.systemUTC(), Duration.ofDays(-1)))) {
      slow.note("e");
    }
    assertThat(clone.notes()).endsWith("d", "e");
  }

  @Test
  void secretsStayOutAndOddTextSurvives() {
    var token = "ghp_" + Sha256.of("token").substring(0, 36);
    clone.note("saw " + token + " \0 🍵 " + (char) 0xD800);
    assertThat(clone.notes().getLast()).doesNotContain(token).contains("\0 🍵");
    assertThat(clone.ledger().verify()).isEmpty();
  }

  @Test
  void onlyAnAllowedSignersOwnSignatureCounts() {
    Tools.require("ssh-keygen");
    var git = clone.git();
    git.commit("Start");
    var unconfigured = Signers.of(clone.repository().tree("HEAD"), Config.DEFAULTS);
    for (var name : List.of("lead", "stranger")) {
      git.run(Map.of(), "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", name).check();
    }
    git.write(".surety/allowed_signers", "lead " + git.read("lead.pub").replace("\n", "\r\n"));
    var signers =
        Signers.of(clone.repository().tree(git.commit("Allow a signer")), Config.DEFAULTS);
    BiFunction<String, String, LedgerRecord> sign =
        (name, key) ->
            clone
                .ledger()
                .append(
                    "approval",
                    "x",
                    new Person(name, Optional.of(git.root().resolve(key))),
                    Map.of());
    var signed = sign.apply("lead", "lead");
    var unsigned = clone.ledger().append("approval", "x", Person.unsigned("lead"), Map.of());
    var replayed = LedgerRecord.after(unsigned.tip(), unsigned.statement(), signed.signature());

    assertThat(signers.standing(signed)).isEqualTo(Standing.SIGNED);
    assertThat(unconfigured.standing(unsigned)).isEqualTo(Standing.SELF_ATTESTED);
    assertThat(
            List.of(
                unsigned, replayed, sign.apply("lead", "stranger"), sign.apply("other", "lead")))
        .allSatisfy(record -> assertThat(signers.standing(record)).isEqualTo(Standing.NOT_COUNTED));
    assertThatThrownBy(() -> sign.apply("lead", "absent")).hasMessageContaining("Could not sign");
  }
}
