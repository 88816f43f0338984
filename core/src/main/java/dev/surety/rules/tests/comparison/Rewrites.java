package dev.surety.rules.tests.comparison;

import dev.surety.rules.tests.comparison.Loss.Way;
import dev.surety.rules.tests.model.Assertion;
import dev.surety.rules.tests.model.Check;
import dev.surety.rules.tests.model.Code;
import dev.surety.rules.tests.model.Relation;
import dev.surety.rules.tests.model.TestCase;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/// Judges a check that now expects, or is given, something else.
final class Rewrites {
  private Rewrites() {}

  /// Whether two checks are one statement with other literals in it.
  static boolean differInValuesOnly(Check old, Check now) {
    var one = old.assertion();
    var other = now.assertion();
    if (one.relation() != other.relation()) {
      return false;
    }
    if (Successors.isRow(old)) {
      return one.subject().shape().equals(other.subject().shape()) && distance(old, now) <= 1;
    }
    return one.subject().shape().equals(other.subject().shape())
        && (one.expected().shape().equals(other.expected().shape())
            || (one.relation() == Relation.EQUAL
                && one.subject().equals(other.subject())
                && one.expected().names().containsAll(other.expected().names())));
  }

  /// How many of the old check's values the new one lacks.
  static int distance(Check old, Check now) {
    var values = new HashSet<>(old.assertion().values());
    values.removeAll(now.assertion().values());
    return values.size();
  }

  /// Nothing when the two differ only in how they are built.
  static Optional<Loss> between(TestCase test, Check old, Check now, SourceEdits source) {
    var one = old.assertion();
    var other = now.assertion();
    boolean input = !one.subject().equals(other.subject());
    boolean expectation = !one.expected().equals(other.expected());
    if (!differInValuesOnly(old, now)
        || !(input || expectation)
        || (Successors.isRow(old) && List.copyOf(one.values()).equals(List.copyOf(other.values())))
        || (!expectation && source.exist() && !Successors.isRow(old))) {
      return Optional.empty();
    }
    var what =
        Successors.isRow(old)
            ? "has a case with other values"
            : expectation ? "expects another value" : "is given another input";
    // With both changed it is another case, which may well be a better one, but is no repair.
    boolean shown = !source.exist() && (input != expectation || source.claimsRepair());
    return Optional.of(
        Loss.altered(Way.REWRITTEN, shown, test, what + circumstance(source), old, now));
  }

  static Loss replaced(TestCase test, Check old, Check now, SourceEdits source) {
    var one = old.assertion();
    var other = now.assertion();
    boolean opposite = one.subject().equals(other.subject()) && contradicts(one, other);
    return Loss.altered(
        Way.REWRITTEN,
        opposite && !source.exist(),
        test,
        (opposite ? "expects another outcome" : "has another check in place of an old one")
            + circumstance(source),
        old,
        now);
  }

  private static boolean contradicts(Assertion one, Assertion other) {
    if (one.relation() != other.relation()) {
      return other.equals(one.negated())
          || EnumSet.of(one.relation(), other.relation())
              .equals(EnumSet.of(Relation.EQUAL, Relation.THROWS));
    }
    return namesAConstant(one.expected())
        && namesAConstant(other.expected())
        && !one.expected().names().containsAll(other.expected().names())
        && !other.expected().names().containsAll(one.expected().names());
  }

  private static boolean namesAConstant(Code code) {
    return code.calls().isEmpty()
        && code.values().isEmpty()
        && !code.tokens().isEmpty()
        && Character.isUpperCase(code.tokens().getFirst().charAt(0));
  }

  private static String circumstance(SourceEdits source) {
    return source.exist() ? ", along with the change to the source" : ", though no source changed";
  }
}
