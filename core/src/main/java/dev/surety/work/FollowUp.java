package dev.surety.work;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.surety.rules.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/// One judgement of an attempt. Its ticket only mirrors this, so closing that accepts nothing.
///
/// @param agent who judged; empty for the test runner alone
/// @param failures runs that gave no usable answer
public record FollowUp(
    Kind kind,
    String ticket,
    Verdict verdict,
    String agent,
    List<String> reasons,
    List<Finding> findings,
    int failures) {

  /// The question that it answers.
  public enum Kind {
    REVIEW,
    TEST,
    VERIFY;

    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /// The answer.
  public enum Verdict {
    PENDING,
    ACCEPT,
    REJECT,
    /// Nothing is shown against the change, but neither is it accepted: a person decides.
    DOUBT,
    /// The judge gave no usable answer, as often as it was asked.
    NONE;

    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public FollowUp {
    reasons = Reasons.abridged(reasons);
    findings =
        findings.stream()
            .sorted(Comparator.comparing(finding -> !finding.blocks()))
            .limit(Reasons.MOST)
            .toList();
  }

  static FollowUp pending(Kind kind, String ticket) {
    return new FollowUp(kind, ticket, Verdict.PENDING, "", List.of(), List.of(), 0);
  }

  FollowUp by(String judge) {
    return new FollowUp(kind, ticket, verdict, judge, reasons, findings, failures);
  }

  FollowUp answered(Verdict answer, List<String> why, List<Finding> found) {
    return new FollowUp(kind, ticket, answer, agent, why, found, failures);
  }

  FollowUp rejected(List<Finding> found) {
    return answered(Verdict.REJECT, Bugs.reasons(found), found);
  }

  FollowUp failed(String why, int limit) {
    var reason = "The " + kind.id() + " got no answer from " + agent + ": " + why;
    return new FollowUp(
        kind,
        ticket,
        failures + 1 < limit ? Verdict.PENDING : Verdict.NONE,
        agent,
        List.of(reason),
        List.of(),
        failures + 1);
  }
}
