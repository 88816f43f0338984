package dev.surety.syntax;

import java.lang.ref.Reference;
import org.treesitter.TSNode;
import org.treesitter.TSParser;

/// The binding's native calls, which it offers to subclasses. Each costs microseconds, and
/// [TSNode]'s own methods make a second one to ask whether the node is null.
final class NativeNodes extends TSParser {
  interface Visitor {
    void visit(TSNode child, int symbol, int field);
  }

  private NativeNodes() {}

  static void forEachChild(Source owner, TSNode parent, Visitor visitor) {
    long cursor = ts_tree_cursor_new(parent);
    try {
      for (boolean more = ts_tree_cursor_goto_first_child(cursor);
          more;
          more = ts_tree_cursor_goto_next_sibling(cursor)) {
        var child = ts_tree_cursor_current_node(cursor);
        visitor.visit(child, ts_node_symbol(child), ts_tree_cursor_current_field_id(cursor));
      }
    } finally {
      ts_tree_cursor_delete(cursor);
      free_cursor(cursor);
      Reference.reachabilityFence(owner);
    }
  }

  static int start(Source owner, TSNode node) {
    try {
      return ts_node_start_byte(node);
    } finally {
      Reference.reachabilityFence(owner);
    }
  }

  static int end(Source owner, TSNode node) {
    try {
      return ts_node_end_byte(node);
    } finally {
      Reference.reachabilityFence(owner);
    }
  }
}
