package dev.surety.rules.tests.model;

import java.util.Collections;
import java.util.Set;

/// One demand on one value, the same whichever framework spells it.
///
/// @param slack a tolerance or a bound, signed so that more is looser; NaN when there is none
public record Assertion(Relation relation, Code subject, Code expected, double slack) {
  private static final Set<String> PROJECTIONS = Set.of("len", "length", "size", "count");
  private static final Set<String> WILDCARDS =
      Set.of(
          "ANY",
          "any",
          "anything",
          "objectContaining",
          "arrayContaining",
          "stringContaining",
          "stringMatching");
  private static final Set<String> ANY_ERROR =
      Set.of("Exception", "BaseException", "Throwable", "Error", "StandardError", "class");
  private static final Set<String> EMPTY = Set.of("true", "false", "null", "0", "");

  /// The widest tolerance that is mere rounding of floating-point numbers.
  private static final double ROUNDING = 0.0051;

  static Assertion of(Relation relation, Code subject, Code expected) {
    return switch (relation) {
      case AT_MOST -> new Assertion(relation, subject, expected, expected.number());
      case AT_LEAST -> new Assertion(relation, subject, expected, -expected.number());
      default -> new Assertion(refined(relation, subject, expected), subject, expected, Double.NaN);
    };
  }

  /// Frameworks disagree on which operand comes first, so the more computed one is the subject.
  static Assertion comparing(Relation relation, Code one, Code other) {
    boolean bound = relation == Relation.AT_LEAST || relation == Relation.AT_MOST;
    int order = Integer.compare(computation(one), computation(other));
    return order >= 0
        ? of(relation, one, other)
        : of(bound ? relation.negated() : relation, other, one);
  }

  Assertion within(double tolerance) {
    return tolerance == 0 || relation != Relation.EQUAL
        ? this
        : new Assertion(Relation.CLOSE, subject, expected, tolerance);
  }

  public Assertion negated() {
    return switch (relation) {
      case TRUTH -> of(relation, subject, expected.equals(Code.TRUE) ? Code.FALSE : Code.TRUE);
      case UNKNOWN, PRESENT -> of(Relation.UNKNOWN, subject, expected.followedBy(Code.FALSE));
      default -> of(relation.negated(), subject, expected);
    };
  }

  public Set<String> values() {
    return subject.followedBy(expected).values();
  }

  /// Whether one subject is the other, or is derived from it.
  public boolean sharesSubjectWith(Assertion other) {
    return subject.contains(other.subject)
        || other.subject.contains(subject)
        || expected.contains(other.subject);
  }

  /// Whether this lets through what `old` did not, taking both to be about the same value.
  public boolean isLooserThan(Assertion old) {
    if (relation == old.relation) {
      return slack > old.slack
          || (subject.equals(old.subject) && dropsDetailOf(old))
          || (relation == Relation.EQUAL && measuresOnly(old));
    }
    return switch (relation) {
      case UNKNOWN, THROWS, ROW, RUNS -> false;
      case CLOSE -> old.relation == Relation.EQUAL && slack > ROUNDING;
      case TRUTH ->
          old.subject.contains(subject)
              && old.relation.strength() > 1
              && old.relation != Relation.UNKNOWN
              && !old.expectsEmpty();
      case PARTLY ->
          old.relation.strength() > 2
              && !(subject.tokens().size() < old.subject.tokens().size()
                  && expected.values().equals(old.expected.values()));
      case DIFFERENT ->
          old.relation.strength() > 1
              && old.relation != Relation.TRUTH
              && !(old.expectsEmpty() && expectsEmpty());
      default -> relation.strength() < old.relation.strength();
    };
  }

  /// Whether this makes a weak check of the same value, or of what it is taken from, needless.
  public boolean implies(Assertion weak) {
    if (weak.relation == Relation.AT_LEAST && weak.expectsEmpty() && weak.isMeasure()) {
      return relation == Relation.DIFFERENT
          && expected.equals(Code.NONE)
          && weak.subject.contains(subject);
    }
    return weak.relation == Relation.TRUTH
        ? weak.expected.equals(Code.TRUE)
            && relation == Relation.EQUAL
            && subject.equals(weak.subject)
            && !expectsEmpty()
        : weak.relation.strength() == 1
            && relation.strength() > 1
            && subject.contains(weak.subject)
            && !equals(weak.negated());
  }

  private boolean expectsEmpty() {
    return EMPTY.containsAll(expected.values()) && expected.names().isEmpty();
  }

  private boolean dropsDetailOf(Assertion old) {
    return (relation == Relation.THROWS || relation == Relation.PARTLY)
        && expected.tokens().size() < old.expected.tokens().size()
        && old.expected.tokens().containsAll(expected.tokens());
  }

  private boolean measuresOnly(Assertion old) {
    return subject.contains(old.subject) && !old.expectsEmpty() && isMeasure() && !old.isMeasure();
  }

  private boolean isMeasure() {
    return !Collections.disjoint(subject.names(), PROJECTIONS);
  }

  private static Relation refined(Relation relation, Code subject, Code expected) {
    return switch (relation) {
      case EQUAL, TRUTH -> {
        if (subject.equals(expected) || subject.names().isEmpty()) {
          yield Relation.VACUOUS;
        }
        if (Set.of("typeof", "type").contains(subject.tokens().getFirst())
            || subject.calls(0).contains("getClass")) {
          yield Relation.PRESENT;
        }
        yield Collections.disjoint(expected.names(), WILDCARDS) ? relation : Relation.PARTLY;
      }
      case THROWS -> ANY_ERROR.containsAll(expected.tokens()) ? Relation.THROWS_ANYTHING : relation;
      default -> relation;
    };
  }

  /// Constructors of expected values start with a capital; the code under test rarely does.
  private static int computation(Code code) {
    int weight = code.names().isEmpty() ? 0 : 1;
    for (var call : code.calls(0)) {
      weight +=
          Character.isUpperCase(call.charAt(0))
                  || call.matches("of|from|into|to_(string|owned|vec)")
              ? 1
              : 4;
    }
    return weight;
  }
}
