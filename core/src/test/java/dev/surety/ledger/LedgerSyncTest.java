package dev.surety.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Parallel;
import dev.surety.base.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerSyncTest {
  @TempDir Path folder;
  private Clone one;
  private Clone two;

  @BeforeEach
  void open() {
    one = Clone.sharing(folder, "one");
    two = Clone.sharing(folder, "two");
  }

  @AfterEach
  void close() {
    one.close();
    two.close();
  }

  @Test
  void clonesThatWroteApartEndWithTheSameRecords() {
    one.fill(one.note("é\u2028"), ChainRefs.RECORDS_PER_FILE + 1);
    two.note("from two");
    one.sync();
    assertThat(two.sync())
        .isEqualTo(new LedgerSync.Result(ChainRefs.RECORDS_PER_FILE + 2, 1, List.of()));
    one.note("later");
    assertThat(one.sync()).isEqualTo(new LedgerSync.Result(1, 1, List.of()));
    assertThat(two.sync()).isEqualTo(new LedgerSync.Result(1, 0, List.of()));

    assertThat(two.notes()).isEqualTo(one.notes()).endsWith("from two", "later");
    assertThat(two.ledger().verify()).isEmpty();
    assertThat(two.git().git("status", "--porcelain") + two.git().git("branch", "--all")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "edit, 2, was edited",
    "remove, 2, was removed",
    "reorder, 2, was reordered",
    "garble, 2, was edited",
    "extend, 4, lies past",
    "truncate, 3, truncated"
  })
  void aCopyTamperedWithOnTheRemoteIsNotTaken(String how, int seq, String problem) {
    Stream.of("a", "b", "c").forEach(one::note);
    one.sync();
    var ref = ChainRefs.SHARED + one.ledger().tips().getFirst().chain();
    var git = one.git();
    git.git("fetch", "--quiet", "origin", ref);
    git.git("checkout", "--quiet", "FETCH_HEAD");
    var lines = new ArrayList<>(git.read(ChainRefs.fileName(0)).lines().toList());
    switch (how) {
      case "edit" -> lines.set(1, lines.get(1).replace("\"b\"", "\"x\""));
      case "garble" -> lines.set(1, "<<<<<<< HEAD");
      case "extend" -> {
        var last = LedgerRecord.parse(lines.getLast()).orElseThrow();
        lines.add(LedgerRecord.after(last.tip(), last.statement(), "").json());
      }
      case "remove" -> lines.remove(1);
      case "reorder" -> Collections.swap(lines, 1, 2);
      default -> lines.removeLast();
    }
    git.write(ChainRefs.fileName(0), String.join("\n", lines))
        .commit(git.git("log", "-1", "--format=%s"));
    git.git("push", "--quiet", "origin", "HEAD:" + ref);

    assertThat(two.sync().breaks())
        .singleElement()
        .extracting(Break::message)
        .asString()
        .startsWith("Record " + seq)
        .contains(problem, "remote");
    assertThat(two.notes()).isEmpty();
    assertThat(two.ledger().verify())
        .singleElement()
        .extracting(Break::remedy)
        .asString()
        .contains("--delete " + ref);
    assertThatThrownBy(() ->
            two.ledger().retire(one.ledger().tips().getFirst().chain(), Person.unsigned("lead")))
        .hasMessageContaining("is broken in this clone");

    git.git("push", "--quiet", "origin", "--delete", ref);
    assertThat(one.sync().breaks()).isEmpty();
    assertThat(two.sync().breaks()).isEmpty();
    assertThat(two.notes()).containsExactly("a", "b", "c");
  }

  @Test
  void theRemoteRestoresADamagedChainOnlyIfItHasAllOfIt() {
    Stream.of("a", "b").forEach(one::note);
    one.sync();
    one.store().update("DELETE FROM ledger_records WHERE seq = 1");
    assertThat(one.sync().breaks()).isEmpty();
    assertThat(one.notes()).containsExactly("a", "b");

    one.note("c");
    one.store().update("DELETE FROM ledger_records WHERE seq = 3");
    assertThat(one.sync().breaks()).hasSize(1);
    assertThat(one.notes()).isEmpty();
  }

  @Test
  void aPullTakesRecordsSendsNoneAndBringsBackWhatWasCutOff() {
    Stream.of("accept", "block").forEach(one::note);
    one.sync();
    var pulling = new LedgerSync(two.ledger(), "origin");
    assertThat(pulling.pull()).isEqualTo(new LedgerSync.Result(2, 0, List.of()));
    two.tamper(
        "DELETE FROM ledger_records WHERE seq = 2; UPDATE ledger_chains SET length = 1, checked = 1, head = (SELECT hash FROM ledger_records)");
    two.note("mine");

    assertThat(pulling.pull()).isEqualTo(new LedgerSync.Result(1, 0, List.of()));
    assertThat(two.notes()).contains("block");
    assertThat(one.sync().received()).isZero();
  }

  @Test
  void aChainRebuiltOnTheRemoteIsRefusedByACloneThatSawIt() {
    var first = one.note("accept");
    one.fill(one.note("block"), ChainRefs.RECORDS_PER_FILE);
    one.sync();
    two.sync();
    one.tamper("DELETE FROM ledger_records WHERE seq > 1");
    one.fill(first, ChainRefs.RECORDS_PER_FILE + 5);
    var refs = new ChainRefs(one.repository(), "origin");
    one.git().git("push", "--quiet", "origin", "--delete", ChainRefs.SHARED + first.chain());
    refs.fetch();
    refs.stage(new Chains(one.store()), one.ledger().tips().getFirst(), Optional.empty());
    refs.push(List.of(first.chain()));

    assertThat(two.sync().breaks())
        .singleElement()
        .extracting(Break::message)
        .asString()
        .contains("rewritten on the remote");
    assertThat(two.notes()).isEmpty();
  }

  @Test
  void retiringAChainForgetsHowFarTheRemoteHadItAndKeepsTheOthers() {
    two.note("theirs");
    two.sync();
    var chain = one.note("a").chain();
    one.sync();
    one.note("b");
    one.tamper("DELETE FROM ledger_records WHERE seq = 2");

    one.ledger().retire(chain, Person.unsigned("lead"));

    assertThat(one.ledger().verify()).isEmpty();
    assertThat(ChainRefs.witnessed(one.repository())).isEqualTo(two.ledger().tips());
    assertThat(one.sync().received()).isOne();
    assertThat(one.notes()).containsExactly("theirs", "a");
  }

  @Test
  void aPushThatIsTurnedDownIsTriedThreeTimes() throws IOException {
    var hook =
        Files.writeString(
            Files.createDirectories(folder.resolve("remote.git/hooks")).resolve("pre-receive"),
            "#!/bin/sh\necho >>tries; echo closed today >&2; exit 1\n");
    assertThat(hook.toFile().setExecutable(true)).isTrue();
    one.note("a");

    assertThatThrownBy(one::sync).hasMessageContainingAll("Could not push", "closed today");
    assertThat(folder.resolve("remote.git/tries")).content().hasLineCount(3);
  }

  @Test
  void aRecordIsSpentOnceWithoutARemoteAndNotWhileAChainIsBroken() {
    var waiver = one.note("waiver");
    var second = one.note("second");

    assertThat(SingleUse.spend(one.ledger(), waiver, Optional.empty(), Map.of())).isTrue();
    assertThat(SingleUse.spend(one.ledger(), waiver, Optional.empty(), Map.of())).isFalse();
    assertThat(SingleUse.spend(two.ledger(), second, Optional.of("origin"), Map.of())).isTrue();
    one.sync();
    two.sync();
    two.tamper("DELETE FROM ledger_records WHERE subject = '" + waiver.id() + "'");
    assertThatThrownBy(() -> SingleUse.spend(two.ledger(), waiver, Optional.empty(), Map.of()))
        .isInstanceOf(Refusal.class);
  }

  @Test
  void deletingAllStateAfterASyncIsNotAFreshStart() {
    one.note("a");
    one.sync();
    one.close();
    Scratch.delete(one.store().folder());
    one = Clone.open(one.git(), one.git().root(), Clock.systemUTC());

    assertThat(one.ledger().verify())
        .singleElement()
        .extracting(Break::problem)
        .asString()
        .contains("truncated");
    assertThat(one.sync().breaks()).isEmpty();
    assertThat(one.notes()).containsExactly("a");
  }

  @Test
  void aCopiedFolderStartsItsOwnChain() {
    one.note("a");
    one.git().run(Map.of(), "cp", "-R", ".", folder.resolve("copy").toString()).check();
    try (var copy = Clone.open(one.git(), folder.resolve("copy"), Clock.systemUTC())) {
      copy.note("b");
      one.note("c");
      copy.sync();
    }
    assertThat(one.sync().breaks()).isEmpty();
    assertThat(one.notes()).containsExactly("a", "b", "c");
  }

  @Test
  void racingClonesSpendARecordOnce() {
    var waiver = one.note("waiver");
    var origin = Optional.of("origin");
    var first = Parallel.start(() -> SingleUse.spend(one.ledger(), waiver, origin, Map.of()));
    var second = Parallel.start(() -> SingleUse.spend(two.ledger(), waiver, origin, Map.of()));

    assertThat(List.of(Parallel.result(first), Parallel.result(second)))
        .containsExactlyInAnyOrder(true, false);
    assertThat(SingleUse.spend(one.ledger(), waiver, origin, Map.of())).isFalse();
    assertThat(SingleUse.spend(two.ledger(), waiver, origin, Map.of())).isFalse();
  }

  @Test
  void anUnreachableRemoteIsAnErrorAndSpendsNothing() {
    var waiver = one.note("waiver");
    var gone = folder.resolve("gone.git").toString();
    assertThatThrownBy(() -> new LedgerSync(one.ledger(), gone).exchange())
        .hasMessageContaining("Could not fetch");
    assertThatThrownBy(() -> SingleUse.spend(one.ledger(), waiver, Optional.of(gone), Map.of()))
        .hasMessageContaining("Could not reserve");
    assertThat(SingleUse.spend(one.ledger(), waiver, Optional.empty(), Map.of())).isTrue();
  }
}
