package dev.surety.rules.tests.model;

import dev.surety.syntax.Chain;
import dev.surety.syntax.Chain.Link;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/// Reads the calls of assertion libraries, in both their styles: `assertEquals(a, b)` and
/// `expect(a).toBe(b)`.
final class Assertions {
  private static final Pattern FLUENT =
      Pattern.compile("expect|Expect|assertThat\\w*|assert_that|is_expected|_|that|should");
  private static final Pattern POSTFIX =
      Pattern.compile(
          "(must|wont|should)(_\\w+)?|assert_(not_)?(called|awaited|any_call|has_calls)\\w*");
  private static final Pattern PREFIX =
      Pattern.compile(
          "(debug_|prop_)?(assert|refute)\\w*|raises|warns|(verify|check|eqnice)([A-Z_]\\w*)?|expect[A-Z_]\\w*");
  private static final Pattern LIBRARY = Pattern.compile("assert|require");
  private static final Pattern TESTIFY_SUITE =
      Pattern.compile(
          "(s|suite)\\.((Require|Assert)\\.\\w+|(Not|No)?(Equal\\w*|Error(Is|As|Contains)?|Nil|True|False|Len|Contains|Empty))");
  private static final Pattern TAKES_SEVERAL =
      Pattern.compile("contains?[EOA_].*|contains|include|.*[cC]alled.*[wW]ith|.*[pP]roperty");
  private static final Pattern TAP =
      Pattern.compile(
          "is|not|true|false|truthy|falsy|ok|notOk|(not)?(deep|Deep|strict)?[eE]qual|same|throws\\w*|regex|match");
  private static final Set<String> GLUE =
      Set.of(
          "to",
          "To",
          "be",
          "been",
          "is",
          "that",
          "and",
          "has",
          "have",
          "with",
          "deep",
          "as",
          "resolves",
          "rejects",
          "soft",
          "describedAs",
          "withFailMessage",
          "at",
          "should",
          "not",
          "not_to",
          "to_not");

  private Assertions() {}

  /// Nothing when the call is no assertion.
  static List<Assertion> read(Chain chain, Scope scope) {
    if (chain.name().equals("expect.assertions")) {
      return List.of();
    }
    var links = chain.links();
    for (int i = 0; i < links.size(); i++) {
      var link = links.get(i);
      var rest = links.subList(i + 1, links.size());
      if (i > 0 && POSTFIX.matcher(link.name()).matches()) {
        return fluent(
            Code.of(links.get(i - 1).node(), scope), links.subList(i, links.size()), scope);
      }
      if (i < 2 && FLUENT.matcher(link.name()).matches() && startsAssertion(links, i)) {
        return startingAt(link, rest, scope);
      }
    }
    var responses = Responses.read(links, scope);
    if (!responses.isEmpty()) {
      return responses;
    }
    var last = chain.last();
    var owner = links.size() > 1 ? links.get(links.size() - 2).name() : "";
    if (last.called()
        && (LIBRARY.matcher(owner).matches() || LIBRARY.matcher(chain.first().name()).matches())
        && !chain.first().called()) {
      var arguments = last.arguments();
      boolean takesTest = !arguments.isEmpty() && arguments.getFirst().text().equals("t");
      return prefix(last.name(), arguments.subList(takesTest ? 1 : 0, arguments.size()), scope);
    }
    if (last.called()
        && ((owner.equals("t") && TAP.matcher(last.name()).matches())
            || TESTIFY_SUITE.matcher(chain.name()).matches())) {
      return prefix(last.name(), last.arguments(), scope);
    }
    if (chain.first().name().equals("verify") && links.size() > 1) {
      return List.of(Assertion.of(Relation.UNKNOWN, Code.of(last.node(), scope), Code.NONE));
    }
    boolean ownedByLibrary =
        owner.isEmpty() ? links.size() == 1 : owner.matches("self|this|pytest|testing|Assert\\w*");
    return last.called()
            && PREFIX.matcher(last.name()).matches()
            && (ownedByLibrary || last.name().startsWith("assert"))
        ? prefix(last.name(), last.arguments(), scope)
        : List.of();
  }

  /// Rust's `result.expect("why")` is no assertion, and `expect.any(Number)` only part of one.
  private static boolean startsAssertion(List<Link> links, int index) {
    var link = links.get(index);
    return link.name().startsWith("assert")
        || (links.size() > index + 1
            && (index == 0
                ? link.called() || link.name().equals("is_expected")
                : links.getFirst().name().matches("chai|g|assertWithMessage")));
  }

  private static List<Assertion> startingAt(Link start, List<Link> rest, Scope scope) {
    var arguments = start.arguments();
    var subject =
        arguments.isEmpty()
            ? scope
                .find("subject")
                .map(value -> Code.of(value.node(), scope))
                .orElse(new Code(List.of("subject")))
            : Code.of(arguments.get(arguments.size() == 3 ? 1 : 0), scope);
    if (start.name().contains("Thrown") || start.name().contains("Exception")) {
      var details = rest.stream().flatMap(link -> link.arguments().stream()).toList();
      return List.of(Assertion.of(Relation.THROWS, subject, Code.of(details, scope)));
    }
    boolean hamcrest = rest.isEmpty() && arguments.size() > 1;
    var assertions =
        fluent(subject, hamcrest ? Chain.of(arguments.getLast()).links() : rest, scope);
    // `assertThat(a == b).isTrue()` says what `assertEquals(a, b)` does.
    if (assertions.size() == 1
        && arguments.size() == 1
        && assertions.getFirst().relation().strength() > 1) {
      var expected = assertions.getFirst().expected();
      if (expected.equals(Code.TRUE) || expected.equals(Code.FALSE)) {
        var condition = Conditions.read(arguments.getFirst(), expected.equals(Code.TRUE), scope);
        return condition.getFirst().relation() == Relation.TRUTH ? assertions : condition;
      }
    }
    return assertions;
  }

  private static List<Assertion> fluent(Code subject, List<Link> links, Scope scope) {
    var assertions = new ArrayList<Assertion>();
    boolean negated = false;
    for (var link : links) {
      var arguments = link.arguments();
      var name = link.name();
      negated ^= GLUE.contains(name) && name.contains("not");
      boolean last = link.equals(links.getLast());
      if (GLUE.contains(name)
          && last
          && !arguments.isEmpty()
          && !name.equals("be")
          && (!name.equals("is") || arguments.getFirst().kind() == Kind.CALL)) {
        for (var assertion : wrapped(subject, arguments.getFirst(), scope)) {
          assertions.add(negated ? assertion.negated() : assertion);
        }
      } else if (last || (link.called() && !GLUE.contains(name))) {
        var assertion = matching(name, subject, arguments, scope);
        assertions.add(negated ? assertion.negated() : assertion);
      }
    }
    return assertions;
  }

  /// The matcher in RSpec's `to eq(1)`, `to be > 1` and `to be_within(0.1).of(1)`.
  private static List<Assertion> wrapped(Code subject, Node matcher, Scope scope) {
    var children = matcher.children();
    if (matcher.type().equals("binary") && children.size() == 3) {
      var name =
          switch (children.get(1).text()) {
            case ">", ">=" -> "greater";
            case "<", "<=" -> "less";
            default -> "equal";
          };
      return List.of(matching(name, subject, List.of(children.getLast()), scope));
    }
    var chain = Chain.of(matcher);
    var arguments =
        chain.first().name().equals("be_within") ? chain.arguments().reversed() : chain.arguments();
    return List.of(matching(chain.first().name(), subject, arguments, scope));
  }

  private static List<Assertion> prefix(String name, List<Node> arguments, Scope scope) {
    var matcher = Relation.Matcher.named(name);
    var word = matcher.word();
    if (arguments.isEmpty()) {
      return List.of(Assertion.of(Relation.UNKNOWN, new Code(List.of(name)), Code.NONE));
    }
    boolean bare = word.isEmpty() && name.matches("(\\w+_)?assert|refute");
    if (bare || word.matches("true|ok|truthy|false|falsy")) {
      return Conditions.read(
          arguments.getFirst(), word.startsWith("f") == matcher.negated(), scope);
    }
    if (word.equals("error")) {
      return List.of(
          Assertion.of(
              matcher.negated() ? Relation.EQUAL : Relation.DIFFERENT,
              Code.of(arguments.getFirst(), scope),
              Code.NULL));
    }
    var relation = matcher.relation();
    if (relation == Relation.THROWS) {
      var code = failingCode(name, arguments);
      var details =
          arguments.stream()
              .filter(argument ->
                  !code.contains(argument)
                      && (argument.kind() != Kind.TEXT
                          || !name.matches("assert_raises?|assertThrows")))
              .toList();
      var assertion = Assertion.of(Relation.THROWS, Code.of(code, scope), Code.of(details, scope));
      return List.of(matcher.negated() ? assertion.negated() : assertion);
    }
    if (word.equals("operator") && arguments.size() > 2 && arguments.get(1).kind() == Kind.TEXT) {
      return Conditions.comparison(
              arguments.get(0), Tokens.content(arguments.get(1)), arguments.get(2), scope)
          .stream()
          .toList();
    }
    if (relation == Relation.UNKNOWN && constant(word).isEmpty() && !word.equals("empty")) {
      return List.of(Assertion.of(relation, Code.of(arguments, scope), new Code(List.of(name))));
    }
    var operands = new ArrayList<>(arguments);
    if (name.equals("assertEquals")
        && operands.size() == 3
        && operands.getFirst().kind() == Kind.TEXT
        && operands.getLast().kind() != Kind.TEXT
        && operands.getLast().source().text().contains("org.junit.Assert")) {
      operands.removeFirst();
    }
    var first = Code.of(operands.getFirst(), scope);
    boolean symmetric =
        relation != Relation.AT_LEAST
            && relation != Relation.AT_MOST
            && relation != Relation.UNKNOWN;
    if (symmetric
        && operands.size() > 1
        && !Assertion.comparing(Relation.PARTLY, first, Code.of(operands.get(1), scope))
            .subject()
            .equals(first)) {
      Collections.swap(operands, 0, 1);
      first = Code.of(operands.getFirst(), scope);
    }
    return List.of(matching(name, first, operands.subList(1, operands.size()), scope));
  }

  /// The arguments that are meant to fail: a callback, `f, 1` in `assertRaises(Error, f, 1)`, or
  /// `err` in `ErrorIs(err, ErrFull)`.
  private static List<Node> failingCode(String name, List<Node> arguments) {
    var callbacks = arguments.stream().filter(argument -> argument.kind() == Kind.LAMBDA).toList();
    if (!callbacks.isEmpty()) {
      return callbacks;
    }
    return name.matches("assert.*|raises|warns")
        ? arguments.stream()
            .skip(name.matches(".*(Regex|Message).*") ? 2 : 1)
            .filter(argument -> argument.kind() != Kind.PAIR)
            .toList()
        : arguments.subList(0, 1);
  }

  private static Assertion matching(String name, Code subject, List<Node> arguments, Scope scope) {
    var matcher = Relation.Matcher.named(name);
    var relation = matcher.relation();
    var expected =
        Code.of(
            arguments.isEmpty() || TAKES_SEVERAL.matcher(name).matches()
                ? arguments
                : arguments.subList(0, 1),
            scope);
    var constant = constant(matcher.word());
    Assertion assertion;
    if (constant.isPresent()) {
      assertion = Assertion.of(Relation.EQUAL, subject, constant.get());
    } else if (name.matches("(must|wont)_be")
        && expected.values().stream().anyMatch(value -> value.endsWith("?"))) {
      assertion =
          Assertion.of(
              Relation.TRUTH,
              subject.followedBy(new Code(List.copyOf(expected.values()))),
              Code.TRUE);
    } else if (matcher.word().matches("falsy|falsey")) {
      assertion = Assertion.of(Relation.TRUTH, subject, Code.FALSE);
    } else if (matcher.word().equals("empty")) {
      assertion = Assertion.of(Relation.EQUAL, subject, Code.NONE);
    } else {
      assertion =
          switch (relation) {
            case TRUTH -> Assertion.of(relation, subject, Code.TRUE);
            case EQUAL, CLOSE ->
                Assertion.of(Relation.EQUAL, subject, expected)
                    .within(tolerance(name, relation, arguments, scope));
            case UNKNOWN ->
                Assertion.of(
                    relation,
                    subject,
                    new Code(List.of(name)).followedBy(Code.of(arguments, scope)));
            case THROWS -> Assertion.of(relation, subject, Code.of(arguments, scope));
            case PARTLY ->
                matcher.word().matches("size|len|length")
                    ? Assertion.of(
                        Relation.EQUAL, subject.followedBy(new Code(List.of("length"))), expected)
                    : Assertion.of(relation, subject, expected);
            default -> Assertion.of(relation, subject, expected);
          };
    }
    return matcher.negated() ? assertion.negated() : assertion;
  }

  private static Optional<Code> constant(String word) {
    return Optional.ofNullable(
        switch (word) {
          case "null", "nullvalue", "nil", "none", "undefined" -> Code.NULL;
          case "true" -> Code.TRUE;
          case "false" -> Code.FALSE;
          case "zero" -> new Code(List.of("#0"));
          default -> null;
        });
  }

  /// Zero for an exact comparison.
  private static double tolerance(
      String name, Relation relation, List<Node> arguments, Scope scope) {
    var given = arguments.size() > 1 ? Code.of(arguments.get(1), scope) : Code.NONE;
    double number = given.number();
    if (relation == Relation.EQUAL) {
      return name.equals("assertEquals") && !Double.isNaN(number) ? number : 0;
    }
    boolean countsDigits =
        name.equals("toBeCloseTo") || (name.contains("Almost") && !given.names().contains("delta"));
    if (Double.isNaN(number)) {
      return name.equals("toBeCloseTo") ? 0.005 : 1e-7;
    }
    return countsDigits ? Math.pow(10, -number) / 2 : number;
  }
}
