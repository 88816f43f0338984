package dev.surety.rules.tests.model;

import dev.surety.syntax.Kind;
import dev.surety.syntax.Node;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The values that names have at one point of a test.
final class Scope {
  static final Scope EMPTY = new Scope("", null, null);

  /// @param scope where the value's own names are looked up. Null for the place of use, which is
  ///   how an inner group overrides a definition that an outer one refers to.
  record Value(Node node, @Nullable Scope scope) {}

  private final String name;
  private final @Nullable Value value;
  private final @Nullable Scope outer;

  private Scope(String name, @Nullable Value value, @Nullable Scope outer) {
    this.name = name;
    this.value = value;
    this.outer = outer;
  }

  Scope with(String bound, Node node, @Nullable Scope scope) {
    return new Scope(bound, new Value(node, scope), this);
  }

  /// Hides what outer scopes say of a name.
  Scope without(String hidden) {
    return new Scope(hidden, null, this);
  }

  Optional<Value> find(String wanted) {
    for (var scope = this; scope != null; scope = scope.outer) {
      if (scope.name.equals(wanted)) {
        return Optional.ofNullable(scope.value);
      }
    }
    return Optional.empty();
  }

  /// The expression that a name stands for, or the node itself.
  Node resolve(Node node) {
    var inner = node.unwrapped();
    return inner.kind() == Kind.NAME
        ? find(inner.text()).map(found -> found.node().unwrapped()).orElse(inner)
        : inner;
  }
}
