package dev.surety.cli.access;

import static org.assertj.core.api.Assertions.assertThat;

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
}
