package dev.surety.rules.ci;

import java.util.ArrayList;
import java.util.List;

/// A statement of a build script in Groovy, Kotlin or JavaScript, with the headers of the braces
/// around it. That is enough to tell which task or option a setting belongs to.
record Statement(List<String> blocks, String text, int line) {
  private static final int MAX_DEPTH = 30;

  /// Comments are dropped. Lines, braces, `;` and `,` end a statement.
  static List<Statement> parse(String source) {
    var statements = new ArrayList<Statement>();
    var blocks = new ArrayList<String>();
    var text = new StringBuilder();
    int line = 1;
    char quote = 0;
    var comment = "";
    // Only in `key: value` does a comma end the statement.
    boolean isEntry = false;
    for (int at = 0; at <= source.length(); at++) {
      char c = at < source.length() ? source.charAt(at) : '\n';
      if (comment.isEmpty() && quote == 0) {
        comment = source.startsWith("//", at) ? "\n" : source.startsWith("/*", at) ? "*/" : "";
      } else if (!comment.isEmpty() && source.startsWith(comment, at + 1 - comment.length())) {
        comment = "";
        c = c == '\n' ? c : ' ';
      }
      if (c == '\n'
          || (comment.isEmpty() && quote == 0 && "{};".indexOf(c) >= 0)
          || (c == ',' && quote == 0 && comment.isEmpty() && isEntry)) {
        var found = text.toString().strip();
        if (!found.isEmpty()) {
          statements.add(
              new Statement(
                  List.copyOf(blocks.subList(0, Math.min(blocks.size(), MAX_DEPTH))), found, line));
        }
        if (c == '{') {
          blocks.add(found);
        } else if (c == '}' && !blocks.isEmpty()) {
          blocks.removeLast();
        }
        text.setLength(0);
        isEntry = false;
        quote = 0;
        line += c == '\n' ? 1 : 0;
      } else if (comment.isEmpty()) {
        quote = c == quote ? 0 : quote == 0 && (c == '"' || c == '\'') ? c : quote;
        isEntry |= c == ':';
        text.append(c);
      }
    }
    return statements;
  }

  /// The headers and the statement, as one line.
  String inFull() {
    return String.join(" ", blocks) + " " + text;
  }
}
