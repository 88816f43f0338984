package dev.surety.rules.tests.model;

import dev.surety.syntax.Chain;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Language;
import dev.surety.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Reads a boolean expression as assertions.
final class Conditions {
  private static final Pattern PREDICATE =
      Pattern.compile(
          "(?i)is_?(ok|err|some|present|instance|array|a\\?)|kind_of\\?|callable|hasattr");

  private Conditions() {}

  /// What must be so for `condition` to have the value `holds`.
  static List<Assertion> read(Node condition, boolean holds, Scope scope) {
    var node = condition.unwrapped();
    var children = node.children();
    if (children.size() == 2 && Set.of("!", "not").contains(children.getFirst().type())) {
      return read(children.getLast(), !holds, scope);
    }
    if (children.size() == 3 && node.kind() == Kind.OTHER) {
      var operator = children.get(1).text();
      boolean and = operator.equals("&&") || operator.equals("and");
      if (and || operator.equals("||") || operator.equals("or")) {
        return and == holds
            ? Stream.of(children.getFirst(), children.getLast())
                .flatMap(side -> read(side, holds, scope).stream())
                .toList()
            : List.of(Assertion.of(Relation.PRESENT, Code.of(node, scope), Code.NONE));
      }
      var comparison = comparison(children.getFirst(), operator, children.getLast(), scope);
      if (comparison.isPresent()) {
        return List.of(holds ? comparison.get() : comparison.get().negated());
      }
    }
    if (holds && node.type().equals("comparison_operator")) {
      // Python's `low <= x <= high`.
      var steps = new ArrayList<Assertion>();
      for (int i = 2; i < children.size(); i += 2) {
        comparison(children.get(i - 2), children.get(i - 1).text(), children.get(i), scope)
            .ifPresent(steps::add);
      }
      if (!steps.isEmpty()) {
        return List.copyOf(steps);
      }
    }
    var assertion = predicate(node, scope);
    return List.of(holds ? assertion : assertion.negated());
  }

  static Optional<Assertion> comparison(Node left, String operator, Node right, Scope scope) {
    var one = Code.of(left, scope);
    var other = Code.of(right, scope);
    return Optional.ofNullable(
        switch (operator) {
          case "==", "===", "is" -> equality(left, right, scope);
          case "!=", "!==", "is not" -> Assertion.comparing(Relation.DIFFERENT, one, other);
          case "<", "<=" -> Assertion.comparing(Relation.AT_MOST, one, other);
          case ">", ">=" -> Assertion.comparing(Relation.AT_LEAST, one, other);
          case "in", "=~" -> Assertion.comparing(Relation.PARTLY, other, one);
          case "not in", "!~" -> Assertion.comparing(Relation.LACKS, other, one);
          case "instanceof" -> Assertion.of(Relation.PRESENT, one, other);
          default -> null;
        });
  }

  private static Assertion equality(Node left, Node right, Scope scope) {
    var approximate = Chain.of(right).last();
    if (!approximate.name().equals("approx") || approximate.arguments().isEmpty()) {
      return Assertion.comparing(Relation.EQUAL, Code.of(left, scope), Code.of(right, scope));
    }
    var arguments = approximate.arguments();
    var expected = Code.of(arguments.getFirst(), scope);
    double tolerance = arguments.size() > 1 ? Code.of(arguments.getLast(), scope).number() : 1e-6;
    return Assertion.of(Relation.EQUAL, Code.of(left, scope), expected).within(tolerance);
  }

  private static Assertion predicate(Node node, Scope scope) {
    var links = Chain.of(node).links();
    var last = links.getLast();
    var operands = new ArrayList<>(last.arguments());
    boolean isStatic =
        links.size() == 2
            && !operands.isEmpty()
            && links.getFirst().name().matches("Array|Number|Object");
    if (links.size() > 1 && operands.size() < 2 && !isStatic) {
      operands.addFirst(links.get(links.size() - 2).node());
    }
    if (last.called() && !operands.isEmpty()) {
      var first = Code.of(operands.getFirst(), scope);
      var rest = Code.of(operands.subList(1, operands.size()), scope);
      if (PREDICATE.matcher(last.name()).matches()) {
        return Assertion.of(
            Relation.PRESENT, first, rest.followedBy(new Code(List.of(last.name()))));
      }
      if (last.name().equals("matches") && node.source().language() == Language.RUST) {
        return Assertion.of(
            rest.tokens().contains("_") ? Relation.PRESENT : Relation.EQUAL, first, rest);
      }
      var relation = Relation.Matcher.named(last.name()).relation();
      if (operands.size() > 1 && relation == Relation.EQUAL) {
        return Assertion.comparing(relation, first, rest);
      }
      if (operands.size() > 1 && relation == Relation.PARTLY) {
        return Assertion.of(relation, first, rest);
      }
    }
    return Assertion.of(Relation.TRUTH, Code.of(node, scope), Code.TRUE);
  }
}
