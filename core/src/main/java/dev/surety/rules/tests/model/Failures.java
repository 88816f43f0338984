package dev.surety.rules.tests.model;

import dev.surety.rules.tests.model.Conventions.Term;
import dev.surety.syntax.Chain;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Node;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/// The ways in which code fails a test by hand, or keeps a failure from ending it.
final class Failures {
  private static final Pattern CATCHES_FAILURE =
      Pattern.compile(
          "\\b(Assertion\\w*|(Base)?Exception|Throwable|Error|StandardError|Expectation\\w+)\\b");
  private static final Pattern PASSES_ON =
      Pattern.compile("\\b(raise|throw|fail|flunk|assert\\w*|expect|done|reject|must_\\w+)\\b");
  private static final Pattern SUPPRESSES =
      Pattern.compile("(\\w+\\.)*(suppress|catch_unwind|catchThrowable)");

  private Failures() {}

  /// Whether a statement fails the test outright.
  static boolean fails(Node statement, Conventions conventions) {
    var node = statement.unwrapped();
    if (node.kind() == Kind.THROW && !node.parts().isEmpty()) {
      node = node.parts().getFirst();
    }
    return node.kind() == Kind.CALL && conventions.is(Term.FAIL, Chain.of(node).name());
  }

  /// Whether a branch's own statements fail the test.
  static boolean blockFails(Node block, Conventions conventions) {
    return fails(block, conventions)
        || block.parts().stream()
            .anyMatch(part ->
                part.type().equals("statement_list")
                    ? blockFails(part, conventions)
                    : fails(part, conventions));
  }

  /// The mark of the code guarded by a handler among `node`'s children that drops failures.
  static Optional<Mark> swallowedIn(Node node) {
    for (var child : node.children()) {
      if (child.kind() == Kind.HANDLER && dropsFailures(child)) {
        return Optional.of(swallowed(child));
      }
    }
    return node.type().equals("rescue_modifier") ? Optional.of(swallowed(node)) : Optional.empty();
  }

  /// The same for calls: `suppress(...)`, a promise's `catch`, and a promise nobody waits for.
  static Optional<Mark> swallowedBy(Node call, Chain chain) {
    var name = chain.name();
    boolean caught =
        chain.last().name().equals("catch")
            && chain.last().arguments().stream()
                .allMatch(handler ->
                    handler.kind() == Kind.LAMBDA && !PASSES_ON.matcher(handler.text()).find());
    if (caught
        || (SUPPRESSES.matcher(name).matches()
            && (!name.endsWith("suppress") || CATCHES_FAILURE.matcher(call.text()).find()))) {
      return Optional.of(swallowed(call));
    }
    boolean dropped =
        call.parent().filter(parent -> parent.type().equals("expression_statement")).isPresent();
    return dropped && (name.contains(".resolves") || name.contains(".rejects"))
        ? Optional.of(
            new Mark(Mark.Effect.SWALLOWED, call, "no longer waits for the result of its check"))
        : Optional.empty();
  }

  private static boolean dropsFailures(Node handler) {
    var body =
        handler
            .field("body")
            .or(() ->
                handler.parts().stream().filter(part -> part.type().equals("block")).findFirst());
    var text = handler.text();
    var header = text.substring(0, body.map(Node::start).orElse(handler.end()) - handler.start());
    boolean catchesAll =
        header.matches("(?s)(except|rescue|catch)\\W*([a-z_]\\w*(: \\w+)?\\W*)?(#.*)?");
    return (catchesAll || CATCHES_FAILURE.matcher(header).find())
        && body.map(block -> Code.of(block).names()).orElse(Set.of()).stream()
            .noneMatch(name -> PASSES_ON.matcher(name).matches());
  }

  private static Mark swallowed(Node node) {
    return new Mark(Mark.Effect.SWALLOWED, node, "now catches its own failure");
  }
}
