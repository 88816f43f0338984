package dev.surety.gate.guard.shell;

import java.util.List;

/// A node of a shell syntax tree, which outlives the parser. `field` is its role in its parent.
record Node(String type, String field, String source, int start, int end, List<Node> children) {
  /// A here-document in which the shell expands variables and substitutions.
  static final String HEREDOC = "heredoc";

  static final String QUOTED_HEREDOC = "quoted_heredoc";

  String text() {
    return source.substring(start, end);
  }

  boolean is(String types) {
    return Arguments.lists(types, type);
  }

  List<Node> inField(String name) {
    return children.stream().filter(child -> child.field.equals(name)).toList();
  }

  /// The children that are not punctuation, keywords or comments.
  List<Node> statements() {
    return children.stream().filter(child -> !child.children.isEmpty()).toList();
  }
}
