package dev.surety.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.config.Config;
import dev.surety.ledger.Person;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaiversTest {
  @TempDir Path folder;

  @Test
  void ofTwoClonesThatBothSawAWaiverUnusedOnlyOneMayUseIt() {
    try (var clone = Clone.of(folder);
        var other = clone.another(folder.resolve("other"), "--no-tags")) {
      new Waivers(clone.gate.ledger()).issue(clone.waiver("check:lint"), Person.unsigned("ben"));
      clone.waiveRedCheck();
      var ours = clone.decide();
      assertThat(clone.gate.share(ours)).isEmpty();
      var theirs = other.decide();
      assertThat(other.gate.admit(theirs).allows()).isTrue();
      assertThat(Clone.reasons(clone.gate.admit(ours))).first().isEqualTo("BLOCK waiver-spent");
      assertThat(clone.reasons()).containsExactly("BLOCK check-failed check:e2e");
      assertThat(clone.report(1).waivers())
          .extracting(row -> row.approver() + " " + row.state())
          .containsExactly("ana used", "ben unused");
    }
  }

  @Test
  void itIsNotSpentByAMergeThatIsRefusedOrCannotBeRecordedAndItExpires() {
    try (var clone = Clone.of(folder)) {
      clone.waiveRedCheck();
      assertThat(clone.gate.admit(clone.gate.preview(1, Optional.of(""))).allows()).isFalse();
      assertThat(clone.gate.preview(2, Optional.empty()).allows()).as("another request").isFalse();
      var decision = clone.decide();
      clone.files.git("remote", "remove", "origin");
      assertThat(Clone.reasons(clone.gate.admit(decision))).first().isEqualTo("BLOCK ledger");
      assertThat(clone.report(1).waivers().getFirst().state()).isEqualTo("unused");
      clone.later = Duration.ofHours(24);
      assertThat(clone.report(1).waivers().getFirst().state()).isEqualTo("expired");
    }
  }

  @Test
  void anAgentsWaiverCountsOnlyWhereTheBaseAllowsIt() {
    try (var clone = Clone.of(folder, "surety.toml", "gate.agent_waivers = true")) {
      clone.forge.checks.clear();
      var record =
          new Waivers(clone.gate.ledger()).issueStamped(clone.waiver("no-checks"), "claude:s1");
      var decision = clone.decide();
      assertThat(decision.waivers()).containsExactly(record.id());
      assertThat(clone.gate.acceptsStamps(decision)).isTrue();
      var strict =
          new Gate(clone.repository, clone.store, clone.forge, Optional.of(Config.DEFAULTS));
      assertThat(strict.acceptsStamps(decision)).isFalse();
      assertThat(strict.preview(1, Optional.empty()).allows()).isFalse();
      assertThat(Json.write(clone.report(1))).contains("\"assurance\":\"stamped\"");
    }
  }

  @Test
  void aStampIsTakenOnceAndOnlyWhileFresh() {
    try (var clone = Clone.of(folder)) {
      var stamps = new Stamps(clone.repository);
      stamps.leave(1, "claude:s1");
      stamps.leave(2, "claude:s2");
      assertThat(stamps.take(1)).contains("claude:s1");
      assertThat(stamps.take(1)).isEmpty();
      clone.later = Duration.ofMinutes(11);
      assertThat(stamps.take(2)).isEmpty();
      assertThat(clone.repository.stateDirectory().resolve("stamps")).isEmptyDirectory();
    }
  }
}
