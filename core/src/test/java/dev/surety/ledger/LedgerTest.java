package dev.surety.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Sha256;
import dev.surety.config.Config;
import dev.surety.testkit.Tools;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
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
    clone = Clone.in(folder);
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
          UPDATE ledger_chains SET head = 'other'                           | 4 | or one before it was rewritten
          DROP TRIGGER ledger_deleted; DELETE FROM ledger_records WHERE seq = 3 | 3 | was removed
          """)
  void tamperingIsNamedAndNothingIsHonoured(String statements, int seq, String problem) {
    assertThat(clone.notes()).containsExactly("a", "b", "c", "d");
    clone.tamper(statements);

    assertThat(clone.notes()).isEmpty();
    assertThat(clone.ledger().verify())
        .singleElement()
        .extracting(Break::message)
        .asString()
        .startsWith("Record " + seq + " of chain " + chain)
        .contains(problem);
  }

  @Test
  void aRecordReplacedByAWellFormedOneIsGivenAwayByTheNext() {
    var records = clone.ledger().find("note");
    clone.tamper("DELETE FROM ledger_records WHERE seq = 2");
    new Chains(clone.store())
        .insert(LedgerRecord.after(records.getFirst().tip(), records.getLast().statement(), ""));

    assertThat(clone.ledger().verify())
        .singleElement()
        .satisfies(found -> {
          assertThat(found.message())
              .isEqualTo(
                  "Record 3 of chain "
                      + chain
                      + " no longer follows the record before it, which was replaced");
          assertThat(found.remedy()).contains("surety ledger retire " + chain);
        });
  }

  @Test
  void aRecordAppendedWithinATransactionCannotBeCutOffEither() {
    clone.store().atomically(() -> clone.note("e"));
    clone.tamper(
        "DELETE FROM ledger_records WHERE seq = 5; UPDATE ledger_chains SET length = 4, checked = 4, head = (SELECT hash FROM ledger_records WHERE seq = 4)");

    assertThat(clone.ledger().breaks()).extracting(Break::seq).containsExactly(5L);
  }

  @Test
  void aLongLivedReaderNoticesARollback() {
    var ledger = clone.ledger();
    assertThat(ledger.breaks()).isEmpty();
    clone.tamper(
        "DELETE FROM ledger_records WHERE seq = 4; UPDATE ledger_chains SET length = 3, checked = 3, head = (SELECT hash FROM ledger_records WHERE seq = 3)");

    assertThat(ledger.find("note")).isEmpty();
  }

  @Test
  void aRecordSlippedInAfterTheEndIsABreak() {
    var last = clone.ledger().find("note").getLast();
    new Chains(clone.store()).insert(LedgerRecord.after(last.tip(), last.statement(), ""));

    assertThat(clone.ledger().verify())
        .containsExactly(new Break(chain, 5, "lies past the chain's recorded end", false));
  }

  @Test
  void recordsOutsideAnyChainAreABreak() {
    clone.tamper(
        "INSERT INTO ledger_records SELECT 'stray', seq, prev, time, kind, subject, actor, signature, hash, body FROM ledger_records WHERE seq = 1");

    assertThat(clone.ledger().verify()).extracting(Break::chain).containsExactly("stray");
    assertThat(clone.notes()).containsExactly("a", "b", "c", "d");
  }

  @Test
  void lookupsNarrowByKindAndSubjectAndPageFromTheNewest() {
    var ledger = clone.ledger();
    var other = ledger.append("note", "other", Actor.agent(" main "), Map.of());
    var review = ledger.append("review", "subject", Actor.model("m"), Map.of());
    var subject = Optional.of("subject");

    assertThat(ledger.find("note", "other")).containsExactly(other);
    assertThat(other.actor()).hasToString("agent:main");
    assertThat(other.subject()).isEqualTo("other");
    assertThat(ledger.find("review")).containsExactly(review);
    assertThat(ledger.newest(Optional.empty(), subject, 9)).hasSize(5).contains(review);
    assertThat(ledger.newest(Optional.of("note"), subject, 1, 2))
        .extracting(LedgerRecord::seq)
        .containsExactly(3L, 2L);
    assertThat(ledger.tips()).containsExactly(new Tip(chain, 6, review.hash()));
  }

  @Test
  void aBodyMustBeAnObjectOfLimitedSize() {
    assertThatThrownBy(() -> clone.note("x".repeat(4 << 20))).hasMessageContaining("at most 4 MB");
    assertThatThrownBy(() -> clone.ledger().append("note", "x", Actor.SURETY, List.of()))
        .hasMessageContaining("must be an object");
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
    assertThatThrownBy(() -> clone.ledger().retire("other", Person.unsigned("lead")))
        .hasMessageContaining("No chain");
    var exported = new ArrayList<LedgerRecord>();
    clone.ledger().forEach(exported::add);
    assertThat(exported).extracting(LedgerRecord::seq).containsExactly(1L, 3L, 4L);

    var retirement = clone.ledger().retire(chain, Person.unsigned("lead"));
    clone.note("e");

    assertThat(retirement.chain()).isNotEqualTo(chain);
    assertThat(retirement.actor()).isEqualTo(Actor.human("lead"));
    assertThat(clone.store().folder().resolve(retirement.asJson().at("/body/kept_in").asString()))
        .content()
        .hasLineCount(3);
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
    clone.store().atomically(() -> {});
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
    var nested =
        clone
            .ledger()
            .append("log", "x", Actor.SURETY, Map.of("lines", List.of(token, List.of(1, token))));

    assertThat(clone.notes().getLast()).doesNotContain(token).contains("\0 🍵");
    assertThat(nested.statement().body())
        .isEqualTo("{\"lines\":[\"[redacted]\",[1,\"[redacted]\"]]}");
    assertThat(clone.ledger().verify()).isEmpty();
  }

  @Test
  void aSignersFileThatCannotBeReadDoesNotMeanNoSigners() {
    var base =
        clone
            .repository()
            .tree(clone.git().write(".surety/allowed_signers", "l\0e\0").commit("Start"));

    assertThatThrownBy(() -> Signers.of(base, Config.DEFAULTS))
        .hasMessageContaining("no readable allowed signers");
    assertThatThrownBy(() -> Signers.of(base, Config.parse("ledger.signers = 'absent'", "test")))
        .hasMessageContaining("file at absent");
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

    assertThat(List.of(signers.configured(), unconfigured.configured()))
        .containsExactly(true, false);
    assertThat(signers.standing(signed)).isEqualTo(Standing.SIGNED);
    assertThat(signers.standing(clone.note("seen"))).isEqualTo(Standing.SELF_ATTESTED);
    assertThat(unsigned.signature()).isEmpty();
    assertThat(Stream.of(Standing.values()).filter(Standing::counts).map(Standing::label))
        .containsExactly("signed", "self-attested");
    assertThat(unconfigured.standing(unsigned)).isEqualTo(Standing.SELF_ATTESTED);
    assertThat(
            List.of(
                unsigned, replayed, sign.apply("lead", "stranger"), sign.apply("other", "lead")))
        .allSatisfy(record -> assertThat(signers.standing(record)).isEqualTo(Standing.NOT_COUNTED));
    assertThatThrownBy(() -> sign.apply("lead", "absent")).hasMessageContaining("Could not sign");
  }
}
