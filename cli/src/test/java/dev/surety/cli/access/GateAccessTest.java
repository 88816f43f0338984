package dev.surety.cli.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.testkit.forge.GitHubStandIn;
import dev.surety.testkit.forge.GitLabStandIn;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GateAccessTest {
  @TempDir Path folder;

  @Test
  void theStrictestAreaDecidesAndOnlyAPersonReleasesWhatWaits() {
    var office = new Office(folder, "").tried().approved();
    try (var lab = new GitLabStandIn(office.repository)) {
      var hired = office.propose(lab, Office.BILLING, Office.NO_AREA);
      var thin = office.propose(lab, Office.BILLING, Office.SEARCH);
      var refused = office.propose(lab, Office.BILLING, Office.SEARCH, Office.STOCK);

      assertThat(Stream.of(hired, thin, refused).map(request -> office.gate(request).exit()))
          .containsExactly(0, 3, 2);

      office.surety("approve", thin.id(), "--human", "ana").check();
      office.surety("approve", refused.id(), "--human", "ana");
      assertThat(office.gate(thin).exit()).isZero();
      assertThat(office.gate(refused).out()).contains("in the area stock is NO_HIRE");
      assertThat(office.gate(refused.by("ana")).exit()).isZero();
    }
  }

  @Test
  void movingAFileOutOfARefusedAreaOrCommittingToAPersonsRequestIsRefusedToo() {
    var office = new Office(folder, "").tried().approved();
    try (var lab = new GitLabStandIn(office.repository)) {
      var moved =
          office.propose(
              lab,
              Office.ACCOUNT,
              () -> {
                office.repository.git("mv", Office.STOCK, "src/billing/count.py");
                office.repository.commit("Move count.py");
              });
      var guest =
          office.propose(
              lab,
              "ana",
              () -> {
                office.extend(Office.STOCK);
                office.repository.git(
                    "commit",
                    "--quiet",
                    "--amend",
                    "--no-edit",
                    "--author",
                    "Bot <bot@example.com>");
              });

      assertThat(Stream.of(moved, guest).map(request -> office.gate(request).out()))
          .allMatch(out -> out.contains("stock is NO_HIRE"));
    }
  }

  @Test
  void aSettingDemandsATrialAndANewAreaHasNoVerdict() {
    var office = new Office(folder, "[access]\nrequire_trial = true");
    try (var lab = new GitLabStandIn(office.repository)) {
      var request = office.propose(lab, Office.NO_AREA);
      var untried = office.gate(request);
      assertThat(untried.exit()).isEqualTo(3);
      assertThat(untried.out()).contains("has no approved verdict");

      office.tried().approved();
      office
          .repository
          .replace("surety.toml", "[areas]\n", "[areas]\ntools = [\"tool.py\"]\n")
          .commit("Name another area");
      office.repository.git("push", "--quiet", "origin", "main");

      assertThat(office.gate(request).out()).contains("in the area tools is TOO_LITTLE_EVIDENCE");
    }
  }

  @Test
  void anAgentsAccountCannotApproveInAPersonsPlace() {
    var office =
        new Office(folder, "[agents.critic]\nbackend = \"codex\"\naccounts = [\"shop-critic\"]")
            .tried()
            .approved();
    try (var hub = new GitHubStandIn(office.repository)) {
      var request = office.propose(hub, Office.SEARCH).by(Office.ACCOUNT + "[bot]");

      hub.approve(request, "shop-critic", "User");
      assertThat(office.gate(request).exit()).isEqualTo(3);

      hub.approve(request, "ana", "User");
      assertThat(office.gate(request).exit()).isZero();
    }
  }
}
