package dev.surety.rules.structure;

import java.util.List;
import java.util.stream.Stream;

/// A value in a settings file of any format, with the line on which it starts.
///
/// Looking up what is absent yields [#MISSING], so look-ups chain without checks.
///
/// @param name the key or XML element name; empty for a list item or a document
/// @param text a scalar's value as written, without quotes; for a YAML list, its `!tag` if any
public record Node(Kind kind, String name, String text, List<Node> children, int line) {
  public enum Kind {
    MISSING,
    SCALAR,
    LIST,
    TABLE
  }

  public static final Node MISSING = new Node(Kind.MISSING, "", "", List.of(), 1);

  public Node {
    children = List.copyOf(children);
  }

  public static Node scalar(String name, String text, int line) {
    return new Node(Kind.SCALAR, name, text, List.of(), line);
  }

  public static Node list(String name, List<Node> items, int line) {
    return new Node(Kind.LIST, name, "", items, line);
  }

  public static Node table(String name, List<Node> entries, int line) {
    return new Node(Kind.TABLE, name, "", entries, line);
  }

  public boolean exists() {
    return kind != Kind.MISSING;
  }

  public boolean isTable() {
    return kind == Kind.TABLE;
  }

  public boolean isTrue() {
    return text.equalsIgnoreCase("true");
  }

  /// The node at a path of keys. Of repeated keys, the last counts.
  public Node get(String... path) {
    var node = this;
    for (var key : path) {
      var found = MISSING;
      for (var child : node.children) {
        found = child.name.equals(key) ? child : found;
      }
      node = found;
    }
    return node;
  }

  public Node or(Node fallback) {
    return exists() ? this : fallback;
  }

  /// Every node below this one, parents first.
  public Stream<Node> descendants() {
    return children.stream().flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
  }

  /// The scalars at or below this node, for settings that take one value or a list.
  public List<Node> scalars() {
    return Stream.concat(Stream.of(this), descendants())
        .filter(node -> node.kind == Kind.SCALAR)
        .toList();
  }

  public List<String> texts() {
    return scalars().stream().map(Node::text).toList();
  }

  public Node named(String key, int keyLine) {
    return new Node(kind, key, text, children, keyLine);
  }
}
