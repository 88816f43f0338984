package dev.surety.cli.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpecReviewTest {
  private static final String HASH = Sha256.of(Shop.SPEC);

  @TempDir Path folder;
  private Shop shop;

  @BeforeEach
  void writeTheSpec() {
    shop = new Shop(folder);
    shop.git.write(Shop.PATH, Shop.SPEC);
  }

  @Test
  void reviewsAreWrittenIntoTheFileAsItWasSavedAndKeepItsHash() {
    var saved = "\uFEFF" + Shop.SPEC.replace("\n", "\r\n");
    shop.git.write(Shop.PATH, saved + "## Reviews\r\nAsk legal too.\r\n");
    shop.acceptSpec();

    assertThat(shop.git.read(Shop.PATH))
        .startsWith(saved)
        .contains("| adversarial | accept | human:red | self-attested |")
        .containsOnlyOnce("Ask legal too.");
    assertThat(status().check().out()).contains("Self-attested", HASH);
    assertThat(shop.run("spec packet " + Shop.PATH).check().out()).isEqualTo(Shop.SPEC);
  }

  @Test
  void editingTheTableGrantsNothing() {
    shop.review("adversarial", "block", "red").check();
    shop.git
        .replace(Shop.PATH, "| block |", "| accept |")
        .write(Shop.PATH, shop.git.read(Shop.PATH) + "| acceptance | accept | human:blue |\n");
    assertThat(
            Json.tree(shop.run("spec status --json " + Shop.PATH).exits(2).out()).path("problems"))
        .hasSize(2);
  }

  @Test
  void aRefusedReviewerLeavesNoRecord() {
    assertThat(shop.review("adversarial", "accept", " ADA  owner").exits(2).err())
        .contains("author");
    assertThat(shop.run("ledger export").out()).isEmpty();
  }

  @Test
  void aBlockedSpecIsNotAttached() {
    shop.review("acceptance", "block", "green").check();
    shop.run("ticket create Expire --id t-1").check();

    assertThat(shop.run("ticket attach t-1 " + Shop.PATH).exits(2).err()).contains("blocks");
    assertThat(shop.run("ticket show t-1 --json").out()).doesNotContain("spec_id");
  }

  @Test
  void aSpecThatFailsLintGoesNoFurther() {
    shop.git.replace(Shop.PATH, "A minute.", "<budget>");
    shop.run("ticket create Expire --id t-1").check();
    assertThat(shop.run("spec lint --json " + Shop.PATH).exits(2).out()).contains("\"line\":23");
    assertThat(
            List.of(
                shop.review("adversarial", "accept", "red"),
                shop.run("spec packet " + Shop.PATH),
                shop.run("ticket attach t-1 " + Shop.PATH)))
        .allSatisfy(result -> assertThat(result.exits(2).err()).contains("fails lint"));
  }

  @Test
  void twoModelsOfDifferentFamiliesMayReport() {
    report("adversarial", "claude-opus-4").check();
    assertThat(report("acceptance", "claude-opus-5").exits(2).err()).contains("family opus");
    report("acceptance", "gpt-5").check();
    status().check();
  }

  @Test
  void suretyRunsAnAgentReviewerOrTakesARunOnRecord() {
    Tools.require("bwrap");
    shop.git
        .write(
            "surety.toml",
            """
            [agents.red]
            command = ["sh", "-c", "grep -E '^(Stage|Reviewed)'; echo 'PLAN_RESULT: ACCEPT'; echo '{\\"verdict\\": \\"accept\\"}'"]
            family = "local"
            [agents.twin]
            command = ["false"]
            family = "local"
            """)
        .commit("Add agents");
    var review = "spec review " + Shop.PATH + " --role ";

    var record = Json.tree(shop.run(review + "adversarial --agent red --json").check().out());
    var run = record.at("/body/source").asString().substring("run ".length());
    assertThat(record.at("/body/report").asString()).contains(HASH);
    assertThat(shop.run(review + "acceptance --agent twin").exits(2).err())
        .contains("family local");

    shop.run(review + "adversarial --run " + run).check();
    assertThat(shop.run(review + "adversarial --run absent").exits(2).err()).contains("on record");
    shop.git.replace(Shop.PATH, "drift", "skew");
    assertThat(shop.run(review + "adversarial --run " + run).exits(2).err()).contains("hash");
  }

  @Test
  void withSignersOnTheBaseOnlySignedReviewsCount() {
    Tools.require("ssh-keygen");
    for (var name : List.of("red", "blue")) {
      shop.git
          .run(Map.of(), "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "../" + name)
          .check();
    }
    var signers = ".surety/allowed_signers";
    shop.git.write(signers, "red " + shop.git.read("../red.pub")).commit("Allow red");
    shop.git.git("switch", "--quiet", "--create", "work");
    shop.git
        .write(signers, shop.git.read(signers) + "blue " + shop.git.read("../blue.pub"))
        .commit("Allow blue");

    assertThat(shop.review("adversarial", "accept", "red").check().err())
        .contains("does not count");
    assertThat(shop.review("adversarial", "accept", "red", "--key", "../red").check().out())
        .contains("signed");
    shop.review("acceptance", "accept", "blue", "--key", "../blue").check();
    assertThat(status().exits(2).out())
        .contains("acceptance review is not signed")
        .doesNotContain("adversarial review is");

    shop.git.git("branch", "--force", "main");
    assertThat(status().check().out()).doesNotContain("Self-attested");
  }

  private Transcript report(String role, String model) {
    shop.git.write(
        "report.md", "Stage: plan\nReviewed packet SHA-256: " + HASH + "\nPLAN_RESULT: ACCEPT\n");
    return shop.run(
        "spec review " + Shop.PATH + " --report report.md --role " + role + " --model " + model);
  }

  private Transcript status() {
    return shop.run("spec status " + Shop.PATH);
  }
}
