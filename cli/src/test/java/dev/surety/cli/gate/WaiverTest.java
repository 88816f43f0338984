package dev.surety.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.gate.Stamps;
import dev.surety.git.Repository;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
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

  private void stamp() {
    try (var repository =
        Repository.open(new Host(repo.environment(), Clock.systemUTC()), repo.root())) {
      new Stamps(repository).leave(1, "claude:main");
    }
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
  void aRequiredStatusIsGreenOnAWaiverOnlyForTheGatesOwnMerge() {
    openRed();
    hub.require("surety/gate");
    waive("e2e", "--approver", "ana").check();
    var ci = Shop.cloneOf(hub, folder.resolve("ci"));
    assertThat(Cli.surety(ci, "gate", "check", "1", "--post").check().out())
        .contains("surety gate merge " + hub.url());
    surety("gate", "merge", "1").check();
    assertThat(hub.calls())
        .filteredOn(call -> call.line().matches("PUT .*|POST .*/statuses/.*"))
        .extracting(call -> call.body().path("state").asString("merge"))
        .containsExactly("pending", "success", "merge");
  }

  @Test
  void aStampCountsOnceWhereTheBaseAllowsIt() {
    openRed("surety.toml", "[gate]\nagent_waivers = true\n");
    repo.write("default.toml", "");
    stamp();
    waive("e2e", "--config", "default.toml").exits(3);
    stamp();
    waive("e2e").check();
    waive("e2e").exits(3);

    assertThat(reported()).containsExactly("unused claude:main stamped");
    assertThat(stops()).isEmpty();
    surety("gate", "check", "1", "--config", "default.toml").exits(2);
  }

  @Test
  void theReportShowsWhatAnObservingGuardWouldHaveRefused() {
    open();
    Cli.suretyWithInput(
            repo,
            "{\"session_id\": \"s1\", \"tool_input\": {\"command\": \"git push origin main\"}}",
            "hook",
            "claude",
            "--observe")
        .check();
    assertThat(surety("gate", "report").check().out())
        .containsPattern("claude:s1 +observed +pushes main");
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
