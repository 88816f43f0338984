package dev.surety.rules.tests.model;

import dev.surety.syntax.Chain;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// The names that assignments and parameter lists introduce.
final class Bindings {
  private Bindings() {}

  static Optional<Node> target(Node binding) {
    return binding.field("left", "name", "pattern");
  }

  static Optional<Node> value(Node binding) {
    return binding.field("right", "value");
  }

  /// The scope after an assignment. In `a, b = f()` both names stand for the call.
  static Scope assign(Node binding, Scope scope) {
    var target = target(binding).map(Node::unwrapped).orElse(null);
    var value = value(binding).map(Node::unwrapped).orElse(null);
    if (target == null || value == null || isImport(value)) {
      return scope;
    }
    if (target.kind() == Kind.MEMBER) {
      var chain = Chain.of(target);
      return chain.name().matches("(self|this)\\.\\w+")
          ? scope.with(chain.last().name(), value, scope)
          : scope;
    }
    if (target.type().contains("subscript")
        || target.type().contains("index")
        || target.type().contains("element_ref")) {
      return scope;
    }
    var names = target.kind() == Kind.NAME ? List.of(target) : target.parts();
    boolean pairwise =
        names.size() > 1 && value.kind() != Kind.CALL && value.parts().size() == names.size();
    var result = scope;
    for (int i = 0; i < names.size(); i++) {
      result = result.with(names.get(i).text(), pairwise ? value.parts().get(i) : value, scope);
    }
    return result;
  }

  static List<String> parameters(Node function) {
    var names = new ArrayList<String>();
    for (var parameter : function.field("parameters").map(Node::parts).orElse(List.of())) {
      if (parameter.type().equals("parameter_declaration")) {
        parameter.parts().stream()
            .filter(part -> part.kind() == Kind.NAME)
            .forEach(name -> names.add(name.text()));
      } else {
        parameter
            .field("name", "pattern")
            .or(() -> parameter.find(part -> part.kind() == Kind.NAME))
            .ifPresent(name -> names.add(name.text()));
      }
    }
    names.remove("self");
    return names;
  }

  /// A helper's scope: its parameters stand for the caller's arguments.
  static Scope pass(List<Node> arguments, Scope caller, Node function, Scope around) {
    var parameters = parameters(function);
    var scope = around;
    for (var parameter : parameters) {
      scope = scope.without(parameter);
    }
    for (int i = 0; i < arguments.size(); i++) {
      var argument = arguments.get(i);
      if (argument.kind() == Kind.PAIR && argument.parts().size() == 2) {
        scope = scope.with(argument.parts().getFirst().text(), argument.parts().getLast(), caller);
      } else if (i < parameters.size()) {
        scope = scope.with(parameters.get(i), argument, caller);
      }
    }
    return scope;
  }

  private static boolean isImport(Node value) {
    return value.kind() == Kind.CALL && Chain.of(value).first().name().equals("require");
  }
}
