package dev.surety.syntax;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSNode;

/// A node of a syntax tree, without comments. Its children cross from native code on first use, so
/// what is never looked at costs nothing.
public final class Node {
  /// Anything deeper is a leaf, so that no file can overflow the stack of a walk.
  private static final int DEEPEST = 150;

  private final Source source;
  private final TSNode node;
  private final @Nullable Node parent;
  private final String field;
  private final String type;
  private final Kind kind;
  private final boolean named;
  private final int depth;
  private int start = -1;
  private int end = -1;
  private @Nullable List<Node> children;

  Node(Source source, TSNode node, Grammar.Symbol symbol, @Nullable Node parent, String field) {
    this.source = source;
    this.node = node;
    this.parent = parent;
    this.field = field;
    this.type = symbol.type();
    this.named = symbol.named();
    this.depth = parent == null ? 0 : parent.depth + 1;
    this.kind = parent == null ? Kind.OTHER : symbol.kind();
  }

  public Source source() {
    return source;
  }

  /// The grammar's own name for this node.
  public String type() {
    return type;
  }

  public Kind kind() {
    return kind;
  }

  public int start() {
    if (start < 0) {
      start = NativeNodes.start(source, node);
    }
    return start;
  }

  public int end() {
    if (end < 0) {
      end = NativeNodes.end(source, node);
    }
    return end;
  }

  /// The first line, counted from 1.
  public int line() {
    return source.lineAt(start());
  }

  public int lastLine() {
    return source.lineAt(Math.max(start(), end() - 1));
  }

  public String text() {
    return source.text().substring(start(), end());
  }

  /// The whole lines that the node is on.
  public List<String> lines() {
    var text = source.text();
    int last = text.indexOf('\n', Math.max(start(), end() - 1));
    return text.substring(text.lastIndexOf('\n', start() - 1) + 1, last < 0 ? text.length() : last)
        .lines()
        .toList();
  }

  /// Whether this expression stands on its own, with its value unused.
  public boolean isStatement() {
    return switch (parent == null ? "" : parent.type) {
      case "expression_statement",
          "body_statement",
          "block",
          "block_body",
          "then",
          "if_modifier",
          "unless_modifier" ->
          true;
      default -> false;
    };
  }

  public boolean hasError() {
    try {
      return node.hasError();
    } finally {
      Reference.reachabilityFence(source);
    }
  }

  public Optional<Node> parent() {
    return Optional.ofNullable(parent);
  }

  /// Every child, punctuation and keywords included.
  public synchronized List<Node> children() {
    if (children == null) {
      boolean leaf = !named || kind == Kind.NAME || kind == Kind.TEXT || depth > DEEPEST;
      children = leaf ? List.of() : readChildren();
    }
    return children;
  }

  /// The children other than punctuation and keywords.
  public List<Node> parts() {
    var parts = new ArrayList<Node>();
    for (var child : children()) {
      if (child.named) {
        parts.add(child);
      }
    }
    return parts;
  }

  /// The child in the first of these fields that the node has.
  public Optional<Node> field(String... names) {
    for (var name : names) {
      for (var child : children()) {
        if (child.field.equals(name)) {
          return Optional.of(child);
        }
      }
    }
    return Optional.empty();
  }

  /// What is inside any parentheses and the like.
  public Node unwrapped() {
    return kind == Kind.WRAPPER && parts().size() == 1 ? parts().getFirst().unwrapped() : this;
  }

  /// The first node that passes `test`, among this one and all below it.
  public Optional<Node> find(Predicate<Node> test) {
    if (test.test(this)) {
      return Optional.of(this);
    }
    for (var child : children()) {
      var found = child.find(test);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private List<Node> readChildren() {
    var read = new ArrayList<Node>();
    var grammar = Grammar.of(source.language());
    NativeNodes.forEachChild(
        source,
        node,
        (child, id, childField) -> {
          var symbol = grammar.symbol(id);
          if (!symbol.isComment()) {
            read.add(new Node(source, child, symbol, this, grammar.field(childField)));
          }
        });
    return Collections.unmodifiableList(read);
  }
}
