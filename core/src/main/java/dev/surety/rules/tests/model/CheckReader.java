package dev.surety.rules.tests.model;

import dev.surety.rules.tests.model.Conventions.Term;
import dev.surety.syntax.Chain;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Walks a test in the order it runs, into the helpers it calls, and collects its checks.
final class CheckReader {
  private static final int DEEPEST_HELPER = 4;
  private static final int MOST_HELPER_CALLS = 300;
  private static final Pattern SWITCH =
      Pattern.compile("(?i)\\b(get|lookup)?env|getProperty|getBoolean");

  private final TestCase test;
  private final Conventions conventions;
  private final List<Check> checks = new ArrayList<>();
  private final Stubs stubs = new Stubs();
  private final Deque<TestCase> helpers = new ArrayDeque<>();

  /// What affects the code from here on.
  private final List<Mark> marks = new ArrayList<>();

  /// What marks that depend on a value test for.
  private final Map<Mark, Code> guards = new HashMap<>();

  private Scope scope = Scope.EMPTY;
  private Scope shared = Scope.EMPTY;
  private @Nullable Node condition;
  private int helperCalls;

  private CheckReader(TestCase test) {
    this.test = test;
    this.conventions = test.file().conventions();
  }

  static List<Check> read(TestCase test) {
    return new CheckReader(test).read();
  }

  private List<Check> read() {
    for (var group : test.group().lineage()) {
      marks.addAll(group.marks);
      group.definitions.forEach((name, value) -> scope = scope.with(name, value, null));
      group.statements.forEach(this::walk);
    }
    forgetExits(0); // A hook's `return` ends only the hook.
    checks.clear(); // What hooks check belongs to no one test.
    shared = scope;
    test.group().lineage().forEach(group -> group.tables.forEach(this::addRows));
    var node = test.node();
    var function =
        node.kind() != Kind.CALL
            ? Optional.of(node)
            : Chain.of(node).last().arguments().stream()
                .filter(argument -> argument.kind() == Kind.LAMBDA)
                .findFirst();
    var body = function.flatMap(found -> found.field("body"));
    function.ifPresent(found -> scope = Bindings.pass(List.of(), scope, found, scope));
    body.ifPresent(this::walk);
    var code = Code.of(body.orElse(node));
    forgetExits(0);
    checks.addFirst(
        new Check(
            node, Assertion.of(Relation.RUNS, code, Code.NONE), Code.NONE, List.copyOf(marks)));
    return List.copyOf(checks);
  }

  private void walk(Node node) {
    switch (node.kind()) {
      case CALL, MEMBER -> call(node);
      case NAME -> {
        if (node.isStatement() && scope.find(node.text()).isEmpty()) {
          call(node);
        }
      }
      case BINDING -> bind(node);
      case BRANCH -> branch(node);
      case ASSERT ->
          add(node, node.parts().getFirst(), Conditions.read(node.parts().getFirst(), true, scope));
      case EXIT -> {
        walkParts(node);
        marks.add(
            condition == null
                ? new Mark(Mark.Effect.SKIPPED, node, "now returns before its checks")
                : guard(node, condition));
      }
      case LOOP -> apart(() -> iterate(node, () -> walkParts(node)));
      case LAMBDA, FUNCTION, TYPE -> {
        var outside = scope;
        scope = Bindings.pass(List.of(), scope, node, scope);
        apart(() -> walkParts(node));
        scope = outside;
      }
      case CASE, HANDLER -> apart(() -> walkParts(node));
      default -> {
        if (node.type().equals("with_statement")) {
          with(node);
        } else {
          walkParts(node);
        }
      }
    }
  }

  private void walkParts(Node node) {
    var swallowed = Failures.swallowedIn(node);
    swallowed.ifPresent(marks::add);
    node.parts().forEach(this::walk);
    swallowed.ifPresent(marks::remove);
  }

  /// Walks code whose marks end with it.
  private void apart(Runnable walk) {
    int before = marks.size();
    walk.run();
    marks.subList(before, marks.size()).clear();
  }

  private void forgetExits(int from) {
    marks.subList(from, marks.size()).removeIf(mark -> mark.node().kind() == Kind.EXIT);
  }

  private void iterate(Node loop, Runnable body) {
    int before = checks.size();
    var table = Tables.iteratedBy(loop).map(source -> Tables.rows(source, test, scope, marks));
    body.run();
    if (checks.size() > before) {
      table.ifPresent(checks::addAll);
    }
  }

  private void addRows(Node table) {
    checks.addAll(Tables.rows(table, test, scope, marks));
  }

  private void bind(Node binding) {
    var value = Bindings.value(binding).orElse(null);
    if (value == null) {
      return;
    }
    marks.addAll(Discovery.ofAssignment(binding, value, test));
    walk(value);
    stubs.addAssignment(binding);
    scope = Bindings.assign(binding, scope);
  }

  private void branch(Node node) {
    var question = node.field("condition").orElse(null);
    var body = node.field("consequence", "body").orElse(null);
    if (question == null || body == null) {
      apart(() -> walkParts(node));
      return;
    }
    node.field("initializer").ifPresent(this::walk);
    walk(question);
    var others =
        node.parts().stream()
            .filter(part -> part.start() >= Math.max(body.end(), question.end()))
            .toList();
    if (Failures.blockFails(body, conventions)) {
      add(node, question, Conditions.read(question, node.type().startsWith("unless"), scope));
      others.forEach(this::walk);
      return;
    }
    var outer = condition;
    condition = question;
    int known = checks.size();
    var guard = guard(question, question);
    if (others.isEmpty()) {
      marks.add(guard);
    }
    int inside = marks.size();
    walk(body);
    others.forEach(this::walk);
    if (checks.size() > known) {
      // A branch that checks something before it leaves is an alternative, not a way out.
      forgetExits(inside);
    }
    marks.remove(guard);
    condition = outer;
  }

  private Mark guard(Node place, Node question) {
    var code = Code.of(question, scope);
    if (code.names().isEmpty() || SWITCH.matcher(question.text()).find()) {
      return Mark.skipIf(place, question.text());
    }
    var mark = new Mark(Mark.Effect.CONDITIONAL, place, "now makes a check only under a condition");
    guards.put(mark, code);
    return mark;
  }

  private void with(Node statement) {
    var body = statement.field("body").orElse(statement.parts().getLast());
    var opener = statement.parts().getFirst().find(node -> node.kind() == Kind.CALL).orElse(null);
    if (opener == null) {
      walk(body);
      return;
    }
    var chain = Chain.of(opener);
    var expectation = Assertions.read(chain, scope).stream().findFirst();
    if (expectation.isPresent()) {
      var raised = expectation.get();
      add(
          statement,
          statement,
          List.of(
              new Assertion(
                  raised.relation(), Code.of(body, scope), raised.expected(), raised.slack())));
    } else {
      walk(statement.parts().getFirst());
    }
    var mark =
        expectation
            .filter(_ -> !chain.last().name().matches("(?i).*(warns|logs|queries).*"))
            .map(_ -> Mark.inverted(opener))
            .or(() -> Failures.swallowedBy(opener, chain));
    mark.ifPresent(marks::add);
    walk(body);
    mark.ifPresent(marks::remove);
  }

  private void call(Node node) {
    var chain = Chain.of(node);
    var name = chain.name();
    if (conventions.is(Term.SKIP, name)
        && !node.text().contains(".Run()")
        && scope.find(name).isEmpty()) {
      marks.add(condition == null ? Mark.skip(node) : Mark.skipIf(node, condition.text()));
    } else if (conventions.is(Term.SKIP_IF, name)) {
      marks.add(Mark.skipIf(node, Mark.withoutReason(node.text())));
    } else if (Failures.fails(node, conventions) && !name.matches("Error|raise|panic")) {
      add(node, node, List.of(Assertion.of(Relation.UNKNOWN, Code.NONE, Code.NONE)));
    } else {
      if (conventions.is(Term.STUB, name)) {
        stubs.addCall(node, chain);
      }
      var swallowed = Failures.swallowedBy(node, chain);
      swallowed.ifPresent(marks::add);
      if (!enterHelper(chain)) {
        iterate(node, () -> assertOrDescend(node, chain));
      }
      swallowed.ifPresent(marks::remove);
    }
  }

  private void assertOrDescend(Node node, Chain chain) {
    var assertions = Assertions.read(chain, scope);
    boolean groups = chain.last().name().equals("assertAll");
    if (!groups) {
      add(node, node, assertions);
    }
    boolean expectsError =
        assertions.stream().anyMatch(assertion -> assertion.relation().expectsError());
    // Only the first callback is meant to throw. A later one inspects the error.
    var throwing =
        chain.arguments().stream()
            .filter(argument -> expectsError && argument.kind() == Kind.LAMBDA)
            .findFirst();
    for (var argument : chain.arguments()) {
      apart(() -> {
        throwing.filter(argument::equals).ifPresent(_ -> marks.add(Mark.inverted(node)));
        walk(argument);
      });
    }
    if (chain.first().name().isEmpty() && !chain.first().node().equals(node)) {
      walk(chain.first().node());
    }
    var receiver = chain.first().name();
    if (assertions.isEmpty()
        && chain.links().size() > 1
        && node.isStatement()
        && scope.find(receiver).isPresent()
        && chain.arguments().stream().noneMatch(argument -> argument.kind() == Kind.LAMBDA)) {
      // After `cart.add(item)`, what is asked of `cart` depends on `item` too.
      scope = scope.with(receiver, node, scope);
    }
  }

  /// @return whether the call is to a helper that checks something
  private boolean enterHelper(Chain chain) {
    var call = chain.last();
    var helper = test.file().helper(call.name(), call.arguments().size()).orElse(null);
    boolean direct =
        chain.links().size() == 1
            || (chain.links().size() == 2
                && scope.find(chain.first().name()).isEmpty()
                && call.called());
    if (helper == null
        || !direct
        || helpers.contains(helper)
        || helpers.size() >= DEEPEST_HELPER
        || helperCalls++ >= MOST_HELPER_CALLS) {
      return false;
    }
    int known = checks.size();
    int marked = marks.size();
    var caller = scope;
    helpers.push(helper);
    scope = Bindings.pass(call.arguments(), caller, helper.node(), shared);
    helper.node().field("body").ifPresent(this::walk);
    scope = caller;
    helpers.pop();
    forgetExits(marked);
    if (checks.size() > known) {
      call.arguments().forEach(this::walk);
    }
    return checks.size() > known
        || (helper.file().equals(test.file())
            && call.name().matches("(?i)(assert|check|verify|expect).*"));
  }

  private void add(Node place, Node written, List<Assertion> assertions) {
    for (int i = 0; i < assertions.size(); i++) {
      var assertion = assertions.get(i);
      var own = new ArrayList<Mark>();
      for (var mark : marks) {
        boolean circular =
            assertion.relation() == Relation.EQUAL
                && !assertion.subject().calls().isEmpty()
                && guards.getOrDefault(mark, Code.NONE).contains(assertion.subject());
        own.add(
            circular
                ? new Mark(
                    Mark.Effect.SKIPPED,
                    mark.node(),
                    "now looks at the result before it decides whether to check it")
                : mark);
      }
      stubs.faking(assertion).ifPresent(own::add);
      checks.add(
          new Check(
              place, assertion, Code.of(written).followedBy(new Code(List.of("@" + i))), own));
    }
  }
}
