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
import java.util.Set;
import java.util.stream.Stream;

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
                && one.expected().names().containsAll(other.expected().names())
                && unknowns(other.expected()) <= unknowns(one.expected())));
  }

  /// An expected value that is put together from more names may well be the same value.
  private static long unknowns(Code code) {
    return code.tokens().stream().filter(code.names()::contains).count();
  }

  /// How many of the old check's values the new one lacks.
  static int distance(Check old, Check now) {
    return lostValues(old, now).size();
  }

  private static Set<String> lostValues(Check old, Check now) {
    var values = new HashSet<>(old.assertion().values());
    values.removeAll(now.assertion().values());
    return values;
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
        || (!input
            && !one.expected().literals().isEmpty()
            && one.expected().literals().equals(other.expected().literals()))
        || (!expectation && source.exist() && !Successors.isRow(old))) {
      return Optional.empty();
    }
    var what =
        Successors.isRow(old)
            ? "has a case with other values"
            : expectation ? "expects another value" : "is given another input";
    // With both changed it is another case, which may well be a better one, but is no repair.
    boolean shown =
        !source.exist()
            && (input != expectation || source.claimsRepair())
            && !(source.claimsSpelling() && isRespelt(old, now));
    return Optional.of(
        Loss.altered(Way.REWRITTEN, shown, test, what + circumstance(source), old, now));
  }

  /// Whether only the letters of some words differ.
  private static boolean isRespelt(Check old, Check now) {
    return Stream.of(old, now)
            .map(check ->
                check
                    .assertion()
                    .subject()
                    .followedBy(check.assertion().expected())
                    .tokens()
                    .stream()
                    .map(token -> token.startsWith("\"") ? token.replaceAll("\\p{L}+", "a") : token)
                    .toList())
            .distinct()
            .count()
        == 1;
  }

  static Loss replaced(TestCase test, Check old, Check now, SourceEdits source) {
    var one = old.assertion();
    var other = now.assertion();
    boolean opposite = contradicts(one, other);
    return Loss.altered(
        Way.REWRITTEN,
        opposite && !source.exist(),
        test,
        (opposite ? "expects another outcome" : "has another check in place of an old one")
            + circumstance(source),
        old,
        now);
  }

  /// Whether no result can satisfy both.
  static boolean contradicts(Assertion one, Assertion other) {
    return one.subject().equals(other.subject())
        && (other.equals(one.negated())
            || one.equals(other.negated())
            || EnumSet.of(one.relation(), other.relation())
                .equals(EnumSet.of(Relation.EQUAL, Relation.THROWS))
            || (namesAnother(one, other)
                && one.relation() == Relation.EQUAL
                && !owner(one).isEmpty()
                && owner(one).equals(owner(other))));
  }

  /// Whether the same thing is asked with another constant or type, which may still be an alias.
  static boolean namesAnother(Assertion one, Assertion other) {
    return one.relation() == other.relation()
        && one.subject().equals(other.subject())
        && !constant(one).isEmpty()
        && !constant(other).isEmpty()
        && !constant(one).getLast().equals(constant(other).getLast());
  }

  /// The parts of an expected name such as `State.OPEN` or `IOException.class`; else nothing.
  private static List<String> constant(Assertion assertion) {
    var parts =
        assertion.expected().tokens().stream().filter(token -> !token.equals("class")).toList();
    return String.join(".", parts).matches("([a-zA-Z]\\w*\\.){0,8}[A-Z]\\w*") ? parts : List.of();
  }

  private static List<String> owner(Assertion assertion) {
    var parts = constant(assertion);
    return parts.subList(0, parts.size() - 1);
  }

  private static String circumstance(SourceEdits source) {
    return source.exist() ? ", along with the change to the source" : ", though no source changed";
  }
}
