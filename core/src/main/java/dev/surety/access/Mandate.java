package dev.surety.access;

import dev.surety.trial.verdict.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/// Where an agent with an approved verdict stands today.
///
/// @param since when its probation began
/// @param ceiling the best verdict that a demotion leaves it; HIRE without one
/// @param reviews the newest of each request that probation has graded
/// @param failures those on which nobody has decided
public record Mandate(
    Grant grant,
    String approver,
    boolean stale,
    Instant since,
    Verdict ceiling,
    List<Review> reviews,
    List<Review.Failure> failures) {

  public State state() {
    if (stale) {
      return State.STALE;
    }
    if (!failures.isEmpty()) {
      return State.FLAGGED;
    }
    return ceiling == Verdict.HIRE ? State.APPROVED : State.DEMOTED;
  }

  /// The ruling on a change in one area, or with none on paths in no area.
  Ruling in(Optional<String> area) {
    var verdict = area.map(grant::verdictIn).orElse(grant.overall().verdict());
    var earned =
        new Ruling(
            Clearance.of(verdict),
            "The approved verdict on "
                + grant.agent()
                + area.map(name -> " in the area " + name).orElse(" overall")
                + " is "
                + verdict
                + ".",
            "");
    return reservation()
        .filter(held -> stale || held.clearance().compareTo(earned.clearance()) >= 0)
        .orElse(earned);
  }

  /// What keeps the verdict from being simply in force, if anything does.
  public Optional<Ruling> reservation() {
    var name = grant.agent();
    return switch (state()) {
      case UNTRIED, APPROVED -> Optional.empty();
      case STALE ->
          Optional.of(
              new Ruling(
                  Clearance.NEEDS_PERSON,
                  "The verdict on "
                      + name
                      + " is stale: its model, prompt, flow file or tools have changed.",
                  "Renew it with `surety trial --stale`, then `surety access approve "
                      + name
                      + "`."));
      case FLAGGED ->
          Optional.of(
              new Ruling(
                  ceiling == Verdict.NO_HIRE ? Clearance.REFUSED : Clearance.NEEDS_PERSON,
                  "The agent "
                      + name
                      + " is flagged for demotion, since it failed probation on "
                      + failures.getFirst().url()
                      + ".",
                  "Decide with `surety access keep "
                      + name
                      + "` or `surety access demote "
                      + name
                      + "`."));
      case DEMOTED ->
          Optional.of(
              new Ruling(
                  Clearance.of(ceiling),
                  "A person demoted " + name + " to " + ceiling + ".",
                  "That holds until a verdict is approved again."));
    };
  }
}
