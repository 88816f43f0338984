package dev.surety.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Json;
import dev.surety.forge.MergeMethod;
import dev.surety.forge.Request;
import dev.surety.forge.Requirement;
import dev.surety.forge.ScriptedForge;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeTest {
  @AutoClose private final Clone clone;
  private final ScriptedForge forge;

  MergeTest(@TempDir Path folder) {
    clone = Clone.of(folder);
    forge = clone.forge;
  }

  private Merge merge(MergeMethod method, boolean posts) {
    return Merge.perform(clone.gate, clone.gate.admit(clone.decide()), method, posts);
  }

  @Test
  void onlyAnAllowedRequestIsMergedAtItsHeadAndRecorded() {
    forge.draft = true;
    assertThatThrownBy(() -> merge(MergeMethod.SQUASH, false))
        .isInstanceOf(IllegalArgumentException.class);
    forge.draft = false;
    assertThat(merge(MergeMethod.SQUASH, false))
        .isEqualTo(new Merge(Merge.State.MERGED, forge.head, "c".repeat(40), ""));
    assertThat(forge.writes).containsExactly("squash " + forge.head);
    assertThat(Json.write(clone.gate.ledger().find("merge"))).contains("\"merged\"");
  }

  @Test
  void aLostAnswerIsLookedIntoAndNotRepeated() {
    forge.onMerge =
        () -> {
          forge.state = Request.State.MERGED;
          ScriptedForge.failing(504).run();
        };
    assertThat(merge(MergeMethod.MERGE, false).state()).isEqualTo(Merge.State.MERGED);
    assertThat(forge.writes).hasSize(1);
  }

  @Test
  void aMergeAtAnotherHeadIsNotTakenForThisOne() {
    var reads = new ArrayList<String>();
    forge.onMerge =
        () -> {
          forge.state = Request.State.MERGED;
          forge.head = "b".repeat(40);
          forge.onRead = () -> reads.add(forge.head);
        };
    assertThat(merge(MergeMethod.MERGE, false).detail())
        .isEqualTo(
            "The forge accepted the merge, but the request does not show as merged at this head");
    assertThat(reads).hasSize(4);
  }

  @Test
  void aStatusThatTheEvidenceEarnedStaysWhenTheForgeRefuses() {
    forge.onMerge = ScriptedForge.failing(405);
    assertThat(merge(MergeMethod.MERGE, true))
        .isEqualTo(new Merge(Merge.State.REFUSED, forge.head, "", "It answered 405"));
    assertThat(forge.writes).containsExactly("SUCCESS The evidence holds.", "merge " + forge.head);
  }

  @Test
  void aStatusIsGreenOnAWaiverOnlyWhileTheGateMerges() {
    forge.required.add(Requirement.named(Gate.STATUS));
    clone.waiveRedCheck();
    clone.gate.post(clone.decide());
    forge.onMerge = () -> forge.onRead = ScriptedForge.failing(502);
    assertThat(merge(MergeMethod.MERGE, false).detail()).endsWith("and then It answered 502");
    assertThat(forge.writes)
        .containsExactly(
            "PENDING Waived, for one merge: run `surety gate merge 1`.",
            "SUCCESS Allowed by a waiver.",
            "merge " + forge.head,
            "FAILURE The waiver is used up.");
  }

  @Test
  void itIsTakenBackAfterARefusalButStaysForAQueue() {
    clone.waiveRedCheck();
    forge.onMerge = ScriptedForge.failing(409);
    merge(MergeMethod.MERGE, true);
    assertThat(forge.writes).last().isEqualTo("FAILURE The waiver is used up.");
    clone.waiveRedCheck();
    forge.onMerge = () -> {};
    assertThat(merge(MergeMethod.QUEUE, true).state()).isEqualTo(Merge.State.QUEUED);
    assertThat(forge.writes).last().isEqualTo("queue " + forge.head);
  }
}
