package dev.surety.rules.tests.model;

import dev.surety.syntax.Chain;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Language;
import dev.surety.syntax.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/// The functions that a test has replaced with stand-ins.
final class Stubs {
  private final Map<String, Node> byName = new HashMap<>();

  /// Notes what a call such as `patch`, `spyOn`, `when` or `allow` replaces.
  void addCall(Node call, Chain chain) {
    var text = call.text();
    if (text.contains("call_original")
        || text.contains("wraps")
        || text.contains("CallRealMethod")) {
      return;
    }
    if (chain.name().matches("(jest|vi)\\.(doM|m)ock")) {
      addModule(call, chain.arguments());
    } else if (call.source().language() == Language.JAVA) {
      var stubbed =
          chain.first().name().startsWith("do") || chain.arguments().isEmpty()
              ? chain
              : Chain.of(chain.arguments().getFirst());
      byName.put(stubbed.last().name(), call);
    } else if (!chain.first().name().matches("allow.*|expect.*") || text.contains("receive")) {
      chain.arguments().stream()
          .flatMap(argument -> argument.find(node -> node.kind() == Kind.TEXT).stream())
          .findFirst()
          .map(Tokens::content)
          .ifPresent(target -> byName.put(target.substring(target.lastIndexOf('.') + 1), call));
    }
  }

  /// Notes `module.function = stand-in`.
  void addAssignment(Node binding) {
    var value = Bindings.value(binding).map(Node::unwrapped);
    boolean standIn =
        value
            .filter(node ->
                node.kind() == Kind.LAMBDA
                    || node.text().matches("(?s)([\\w.]*Mock|jest\\.fn|vi\\.fn)\\(.*"))
            .isPresent();
    Bindings.target(binding)
        .map(Node::unwrapped)
        .filter(target ->
            standIn
                && (target.kind() == Kind.MEMBER || binding.type().equals("assignment_statement")))
        .ifPresent(target -> byName.put(Chain.of(target).last().name(), binding));
  }

  /// The mark of an assertion whose value comes straight from a stand-in.
  Optional<Mark> faking(Assertion assertion) {
    return assertion.subject().calls(0).stream()
        .filter(byName::containsKey)
        .findFirst()
        .map(name ->
            new Mark(
                Mark.Effect.FAKED,
                Objects.requireNonNull(byName.get(name)),
                "now stubs `" + name + "`, the very thing it checks"));
  }

  /// A factory replaces the names that it defines; without one, all that the file imports goes.
  private void addModule(Node call, List<Node> arguments) {
    if (arguments.size() > 1) {
      arguments
          .getLast()
          .find(node -> {
            if (node.kind() == Kind.PAIR) {
              byName.put(node.parts().getFirst().text(), call);
            }
            return false;
          });
    } else if (!arguments.isEmpty()) {
      var module = Tokens.content(arguments.getFirst());
      call.source().root().parts().stream()
          .map(Code::of)
          .filter(code -> code.values().contains(module) && !code.names().contains("mock"))
          .forEach(code -> code.names().forEach(name -> byName.put(name, call)));
    }
  }
}
