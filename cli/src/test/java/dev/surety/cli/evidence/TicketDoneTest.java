package dev.surety.cli.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.store.Store;
import dev.surety.testkit.Tools;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TicketDoneTest {
  private static final String CLICK = "ticket click-test t-1 --deployed HEAD --result ";

  @TempDir Path folder;
  private Shop shop;

  @BeforeEach
  void start() {
    shop = new Shop(folder);
    shop.git.commit("Start");
  }

  @Test
  void fromANewSpecToDoneAndOnToASecondClone() {
    shop.run("spec new " + Shop.PATH).check();
    shop.run("spec new " + Shop.PATH).exits(1);
    shop.run("spec lint " + Shop.PATH).exits(2);
    shop.attach(Shop.SPEC);
    assertThat(shop.run("ticket done t-1").exits(2).out())
        .contains(
            "Evidence for AC-1 is missing",
            "surety ticket evidence t-1",
            "--check NEG-1 --note",
            "surety ticket click-test t-1",
            "surety ticket signoff t-1");

    shop.supplyEvidence();
    shop.run(CLICK + "pass --human tess --url https://staging.example").check();
    shop.run("ticket signoff t-1 --agent main").check();
    assertThat(shop.run("ticket done t-1").check().out())
        .contains("Self-attested", "NEG-1, a manual check", "and closed");
    assertThat(shop.run("ticket show t-1 --json").out()).contains("\"status\":\"closed\"");

    var other = secondClone();
    assertThat(other.run("ticket done t-1").check().out()).contains("is done", "AC-1   passed");
    assertThat(other.run("ledger verify").check().out()).contains("8 records");
    assertThat(other.run("ledger show").check().out()).contains("Self-attested", "human:tess");
    assertThat(other.run("ledger export").check().out().lines()).hasSize(8);
    var id =
        Json.tree(other.run("ledger show --kind evidence --json").out()).at("/0/id").asString();
    assertThat(other.run("ledger show " + id).check().out()).contains("log: 30");
    Cli.suretyWithInput(other.git, shop.run("ticket export").out(), "ticket", "import", "-")
        .check();
  }

  @Test
  void aFailingSkippedOrMissingTestIsNotEvidence() {
    Tools.requireInstalled("bin/python3");
    shop.git
        .write(
            "surety.toml", "[test]\ncommand = \"python3 -m pytest --junitxml={report} {files}\"\n")
        .write(
            "test_reset.py",
            """
            import pytest
            def test_passes(): pass
            def test_fails(): assert 29 == 30
            @pytest.mark.skip
            def test_skipped(): pass
            """);
    var checks =
        List.of(
            "test_reset.py::test_passes",
            "test_fails",
            "test_reset.py::test_skipped",
            "test_reset.py::test_absent",
            "`grep 31 limit`",
            "`python3 -m pytest -k skipped`");
    var criteria =
        IntStream.range(0, checks.size())
            .mapToObj(i ->
                "- AC-" + (i + 2) + ": More. Verify by: " + checks.get(i) + ". Source: support\n")
            .collect(Collectors.joining());
    shop.attach(Shop.SPEC.replace("\n## Negative", criteria + "\n## Negative"));
    shop.git.write("limit", "31\n");

    var result = Json.tree(shop.run("ticket evidence t-1 --unsandboxed --json").exits(2).out());

    assertThat(result.findValuesAsString("result"))
        .containsExactly("passed", "passed", "failed", "skipped", "missing", "failed", "skipped");
    assertThat(result.at("/evidence/2/log").asString()).contains("29 == 30");
    assertThat(shop.missing()).filteredOn(gap -> gap.contains("no passing evidence")).hasSize(5);
    assertThat(shop.run("ticket evidence t-1 --check AC-3 --note fine --human tess").exits(2).err())
        .contains("not marked manual");
  }

  @Test
  void aNewCommitOrAChangedSpecMakesEverythingStale() {
    shop.attach(Shop.SPEC);
    shop.supplyEvidence();
    shop.run(CLICK + "pass --human tess").check();
    shop.run("ticket signoff t-1 --human lead").check();
    assertThat(shop.missing()).isEmpty();

    shop.git.replace(Shop.PATH, "drift", "skew");
    assertThat(shop.missing()).singleElement().asString().contains("has changed");
    shop.git.commit("Change the spec");
    assertThat(shop.missing()).hasSize(5).allSatisfy(gap -> assertThat(gap).contains("stale"));
    assertThat(shop.run("ticket evidence t-1 --unsandboxed").out())
        .contains("is not the attached spec");
    shop.run("ticket done t-1 --check --commit HEAD~1").check();

    shop.acceptSpec();
    shop.run("ticket attach t-1 " + Shop.PATH).check();
    assertThat(shop.missing())
        .hasSize(4)
        .allSatisfy(gap -> assertThat(gap).endsWith("the spec has changed since"));
  }

  @Test
  void theClickTesterAndTheSignerMustBeIndependent() {
    shop.attach(Shop.SPEC.replace("Sign-off: main", "Sign-off: human"));
    assertThat(shop.run(CLICK + "pass --human tess").exits(2).err()).contains("no evidence yet");
    shop.supplyEvidence();
    shop.run("ticket update t-1 -a successor").check();
    for (var name : List.of("Ada Owner", "builder", "successor", "red", "BLUE")) {
      assertThat(shop.run(CLICK + "pass --human", name).exits(2).err())
          .contains("cannot click-test");
      assertThat(shop.run("ticket signoff t-1 --human", name).exits(2).err())
          .contains("cannot sign it off");
    }
    assertThat(
            shop.run("ticket click-test t-1 --deployed HEAD~1 --result pass --human tess")
                .exits(2)
                .err())
        .contains("does not contain the work");
    shop.run(CLICK + "fail --human tess").check();
    assertThat(shop.run("ticket signoff t-1 --human tess").exits(2).err()).contains("click-tested");
    assertThat(shop.run("ticket signoff t-1 --agent main").exits(2).err())
        .contains("Sign-off: human");

    shop.run("ticket signoff t-1 --human lead").check();
    assertThat(shop.missing()).containsExactly("The click-test by human:tess failed");
    shop.run(CLICK + "pass --human lead").check();
    assertThat(shop.missing()).singleElement().asString().contains("lead click-tested");
    shop.git.environment().put("SURETY_ROLE", "builder");
    assertThat(shop.run("ticket signoff t-1 --human chief").exits(2).err()).contains("as builder");
  }

  @Test
  void soloLetsTheOwnerSignOffOnceItIsOnTheBase() {
    shop.attach(Shop.SPEC.replace("Click-test: required\n", ""));
    shop.git.write("surety.toml", "[ticket]\nsolo = true\n");
    shop.run("ticket signoff t-1 --human builder").exits(2);
    shop.git.commit("Work alone");
    shop.supplyEvidence();

    shop.run("ticket signoff t-1 --agent builder").exits(2);
    shop.run("ticket signoff t-1 --human red").exits(2);
    shop.run("ticket signoff t-1 --human builder").check();
    assertThat(shop.run("ticket done t-1").check().out())
        .containsSubsequence("Self-attested", "(solo)");
  }

  @Test
  void aTicketWithASpecClosesAsDoneInNoOtherWay() {
    shop.attach(Shop.SPEC);
    shop.git.write("closed.jsonl", "{\"id\":\"t-1\",\"title\":\"Expire\",\"status\":\"closed\"}");
    shop.run("ticket update t-1 --spec-id", "").check();
    for (var attempt :
        List.of(
            "close t-1",
            "close t-1 --force",
            "update t-1 --status closed",
            "import closed.jsonl --overwrite")) {
      assertThat(shop.run("ticket " + attempt).exits(2).err()).contains("surety ticket done t-1");
    }
    shop.run("ticket close t-1 --not-done").exits(1);
    assertThat(shop.run("ticket close t-1 --not-done --reason duplicate --json").check().out())
        .contains("Not done: duplicate");
    shop.run("ticket reopen t-1").check();
    shop.run("ticket import closed.jsonl --overwrite").exits(2);
  }

  @Test
  void withSignersAPersonsUnsignedWordIsNotEnough() {
    Tools.require("ssh-keygen");
    shop.attach(Shop.SPEC);
    shop.git.run(Map.of(), "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "../lead").check();
    shop.git
        .write(".surety/allowed_signers", "lead " + shop.git.read("../lead.pub"))
        .commit("Allow a signer");
    shop.git.write("seen.txt", "The mail says 30");
    shop.run("ticket evidence t-1 --check NEG-1 --file seen.txt --human tess").check();
    shop.run(CLICK + "pass --commit HEAD --human tess").check();
    shop.run("ticket signoff t-1 --human lead").check();
    assertThat(shop.missing())
        .filteredOn(gap -> gap.endsWith("not signed by an allowed signer"))
        .hasSize(5);

    shop.run("ticket signoff t-1 --human lead --key ../lead").check();
    assertThat(shop.missing()).noneMatch(gap -> gap.contains("sign-off"));
    assertThat(shop.run("ledger show --kind evidence --json").out())
        .contains("The mail says 30", "not counted");
  }

  @Test
  void removingTheAttachmentFromTheLedgerFreesNothing() {
    shop.attach(Shop.SPEC);
    try (var store = Store.open(shop.git.root().resolve(".git/surety"))) {
      store.update("DELETE FROM ledger_records WHERE kind = 'attachment'");
    }
    assertThat(shop.run("ledger verify").exits(2).out()).contains("Record 3 of chain", "truncated");
    for (var attempt :
        List.of(
            "ticket close t-1",
            "ticket done t-1",
            "spec status " + Shop.PATH,
            "ledger export",
            "ledger show")) {
      shop.run(attempt).exits(2);
    }
  }

  @Test
  void reviewsThatWereInOrderInTwoClonesConflictOnceSynced() {
    shop.attach(Shop.SPEC);
    var other = secondClone();
    shop.review("adversarial", "accept", "green").check();
    other.review("acceptance", "accept", "green").check();
    other.run("ledger sync").check();
    shop.run("ledger sync").check();
    assertThat(shop.missing())
        .anySatisfy(gap -> assertThat(gap).contains("green gave the acceptance review"));
  }

  private Shop secondClone() {
    var remote = folder.resolve("remote.git").toString();
    shop.git.git("clone", "--quiet", "--bare", ".", remote);
    shop.git.git("remote", "add", "origin", remote);
    shop.run("ledger sync").check();
    var other = new Shop(folder.resolve("other"));
    other.git.git("remote", "add", "origin", remote);
    other.git.git("pull", "--quiet", "origin", "main");
    other.run("ledger sync").check();
    return other;
  }
}
