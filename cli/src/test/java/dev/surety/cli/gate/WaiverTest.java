package dev.surety.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Parallel;
import dev.surety.cli.Cli;
import dev.surety.forge.Forge;
import dev.surety.gate.Decision;
import dev.surety.gate.Gate;
import dev.surety.gate.GuardRefusal;
import dev.surety.gate.Outcome;
import dev.surety.gate.Reason;
import dev.surety.gate.Stamps;
import dev.surety.git.Repository;
import dev.surety.ledger.Actor;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Phaser;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WaiverTest extends OnGitHub {
  private Transcript waive(String excuse, String... more) {
    var arguments =
        Stream.of(
            "gate",
            "waive",
            "1",
            "--excuse",
            excuse,
            "--reason",
            "Staging is down",
            "--ticket",
            "shop-9");
    return surety(Stream.concat(arguments, Stream.of(more)).toArray(String[]::new));
  }

  private void openRed(String... files) {
    open(files);
    hub.check(pr, "e2e", "FAILURE");
  }

  /// Acts as the guard does, `later` from now.
  private static <T> T inside(TestRepository clone, Duration later, Function<Gate, T> act) {
    var host = new Host(clone.environment(), Clock.offset(Clock.systemUTC(), later));
    try (var repository = Repository.open(host, clone.root());
        var store = Store.open(repository.stateDirectory())) {
      return act.apply(
          new Gate(
              repository,
              store,
              Forge.open(repository, Optional.empty(), Optional.empty()),
              Optional.empty()));
    }
  }

  private Decision admit(String pin) {
    return inside(repo, Duration.ZERO, gate -> gate.admit(1, pin));
  }

  private void stamp(Duration later) {
    inside(
        repo,
        later,
        gate -> {
          new Stamps(gate.ledger().repository()).leave(1, "claude:main");
          return gate;
        });
  }

  private List<String> reported() {
    return Json.tree(surety("gate", "report", "--json").check().out())
        .path("waivers")
        .valueStream()
        .map(row ->
            row.path("state").asString()
                + " "
                + row.path("approver").asString()
                + " "
                + row.path("assurance").asString())
        .toList();
  }

  @Test
  void aWaiverNeedsAnApproverAndExcusesOnlyWhatItNames() {
    openRed();
    weaken();
    hub.check(pr, "e2e", "FAILURE");
    waive("e2e").exits(3);
    assertThat(waive("build", "--approver", "ana").exits(1).err())
        .contains("Name one of: check:e2e, finding:");
    assertThat(reported()).isEmpty();

    waive("e2e", "--approver", "ana").check();
    var finding = stops();
    assertThat(finding).singleElement().asString().startsWith("finding ");
    waive(finding.getFirst().split(":", -1)[1], "--approver", "ben").check();
    assertThat(surety("gate", "merge", "1").check().out())
        .contains("Waived by ana", "Waived by ben", "Merged");
    assertThat(surety("gate", "report").out())
        .contains("ana (asserted)", "check:e2e", "shop-9", "Staging is down");
    assertThat(reported()).containsExactly("used ben asserted", "used ana asserted");
  }

  @Test
  void itIsSpentOnceAndNeverByACheckOrAnUnpinnedMerge() {
    openRed();
    waive("check:e2e", "--approver", "ana").check();

    assertThat(stops()).isEmpty();
    assertThat(admit("").reasons())
        .filteredOn(Reason::stops)
        .extracting(Reason::code)
        .containsExactly("missing-pin");
    assertThat(admit(hub.tip("main")).reasons())
        .filteredOn(Reason::stops)
        .extracting(Reason::code)
        .containsExactly("head-moved");
    assertThat(admit(pr.head()).allows()).isTrue();
    assertThat(admit(pr.head()).allows()).isFalse();
  }

  @Test
  void aGreenStatusShowsInEveryClonesReportAndLeavesTheWaiverForTheMerge() {
    openRed();
    waive("e2e", "--approver", "ana").check();
    var ci = Shop.cloneOf(hub, folder.resolve("ci"));

    Cli.surety(ci, "gate", "check", "1", "--post").check();
    surety("ledger", "sync").check();
    assertThat(reported()).containsExactly("posted ana asserted");

    surety("gate", "merge", "1").check();
    assertThat(reported()).containsExactly("used ana asserted");
  }

  @Test
  void itHoldsForOneDayOneHeadAndOneRequest() {
    openRed();
    waive("e2e", "--approver", "ana").check();

    assertThat(inside(repo, Duration.ofHours(23), gate -> gate.check(1)).allows()).isTrue();
    assertThat(inside(repo, Duration.ofHours(24), gate -> gate.check(1)).allows()).isFalse();
    assertThat(Shop.stops(repo, hub.open("feature", Shop.HONEST)))
        .containsExactly("check-failed check:e2e");
    Shop.pushAnotherCommit(repo, pr);
    hub.check(pr, "build", "SUCCESS");
    hub.check(pr, "e2e", "FAILURE");
    assertThat(stops()).containsExactly("check-failed check:e2e");
  }

  @Test
  void ofTwoClonesThatBothSawItUnusedOnlyOneMayUseIt() {
    openRed();
    waive("e2e", "--approver", "ana").check();
    var bothDecided = new Phaser(2);

    var admitted =
        Stream.of(repo, Shop.cloneOf(hub, folder.resolve("other")))
            .map(clone ->
                Parallel.start(() ->
                    inside(
                        clone,
                        Duration.ZERO,
                        gate -> {
                          Decision seen;
                          try {
                            seen = gate.preview(1, Optional.of(pr.head()));
                          } finally {
                            bothDecided.arriveAndAwaitAdvance();
                          }
                          assertThat(seen.allows()).isTrue();
                          return gate.admit(seen);
                        })))
            .toList();

    assertThat(admitted)
        .extracting(future -> Parallel.result(future).outcome())
        .containsExactlyInAnyOrder(Outcome.ALLOW, Outcome.BLOCK);
  }

  @Test
  void aStampCountsOnceWhileFreshWhereTheBaseAllowsIt() {
    openRed("surety.toml", "[gate]\nagent_waivers = true\n");
    repo.write("default.toml", "");
    stamp(Duration.ofMinutes(-11));
    waive("e2e").exits(3);
    stamp(Duration.ZERO);
    waive("e2e", "--config", "default.toml").exits(3);

    stamp(Duration.ZERO);
    waive("e2e").check();
    waive("e2e").exits(3);

    assertThat(reported()).containsExactly("unused claude:main stamped");
    assertThat(stops()).isEmpty();
    surety("gate", "check", "1", "--config", "default.toml").exits(2);
  }

  @Test
  void theReportShowsWhatAnObservingGuardWouldHaveRefused() {
    open();
    inside(
        repo,
        Duration.ZERO,
        gate ->
            gate.ledger()
                .append(
                    GuardRefusal.KIND,
                    "claude:s1",
                    Actor.SURETY,
                    new GuardRefusal(false, List.of("a push to main"))));

    assertThat(surety("gate", "report").check().out())
        .containsPattern("claude:s1 +observed +a push to main");
  }

  @Test
  void withSignersOnlyASignedWaiverCounts() throws IOException {
    var key = folder.resolve("key").toString();
    Transcript.of(
            folder,
            Map.of(),
            Tools.require("ssh-keygen").toString(),
            "-q",
            "-t",
            "ed25519",
            "-N",
            "",
            "-f",
            key)
        .check();
    openRed(".surety/allowed_signers", "ana " + Files.readString(Path.of(key + ".pub")));

    assertThat(waive("e2e", "--approver", "ana").exits(3).err()).contains("does not count");
    assertThat(stops()).containsExactly("check-failed check:e2e");
    waive("e2e", "--approver", "ana", "--key", key).check();

    assertThat(stops()).isEmpty();
    assertThat(reported()).containsExactly("unused ana signed", "not counted ana asserted");
  }
}
