package dev.surety.rules.ci;

import dev.surety.git.Tree;
import dev.surety.rules.structure.Node;

/// A line of a file.
record Spot(String path, int line) {
  Spot at(Node node) {
    return new Spot(path, node.line());
  }

  Spot down(int lines) {
    return new Spot(path, line + lines);
  }

  String quote(Tree tree) {
    return tree.text(path).flatMap(text -> text.lines().skip(line - 1L).findFirst()).orElse("");
  }
}
