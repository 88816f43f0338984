package dev.surety.ticket.evidence;

import dev.surety.spec.Reviews;
import dev.surety.spec.Spec;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// How far a ticket is from done on one commit.
///
/// @param observations the latest of each check on that commit, by the check's id
/// @param selfAttested what counts only on someone's word
public record Readiness(
    String commit,
    Optional<Spec> spec,
    List<Reviews.Entry> reviews,
    Map<String, Observation> observations,
    List<Gap> gaps,
    List<String> selfAttested) {
  public boolean hasSpec() {
    return spec.isPresent();
  }

  public boolean isDone() {
    return gaps.isEmpty();
  }

  public List<Gap> gapsIn(Gap.Stage... stages) {
    return gaps.stream().filter(gap -> List.of(stages).contains(gap.stage())).toList();
  }

  /// A click-test and a sign-off may follow the merge, and a ticket may have no spec.
  public List<Gap> gapsBeforeMerge() {
    return gapsIn(Gap.Stage.LEDGER, Gap.Stage.REVIEW, Gap.Stage.EVIDENCE);
  }
}
