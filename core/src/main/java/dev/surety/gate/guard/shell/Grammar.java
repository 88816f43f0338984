package dev.surety.gate.guard.shell;

import dev.surety.syntax.Parsing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.treesitter.TSParser;
import org.treesitter.TSTreeCursor;
import org.treesitter.TreeSitterBash;

/// Parses with tree-sitter's Bash grammar, and rewrites what that grammar misreads.
///
/// It loses track of a line that goes on after `<<EOF`, so each here-document is cut out and a
/// plain redirection is left in its place. It joins a line that starts with a backslash to the one
/// before. It takes an escaped blank for the end of a word, so it is shown dots in place of
/// escapes. It knows no group after `!` or `time`, so those are hidden from it.
final class Grammar {
  record Parsed(Node root, boolean hasErrors) {}

  private static final int MAX_DEPTH = 500;
  private static final int MAX_REWRITES = 200;
  private static final String PLACEHOLDER = "\uE001";

  private final List<Node> heredocs = new ArrayList<>();
  private String source;
  private int heredocAt;
  private int joinedLineAt;

  private Grammar(String source) {
    this.source = source;
  }

  static Parsed parse(String script) {
    var grammar = new Grammar(script.replace(PLACEHOLDER, "?"));
    try (var parser = new TSParser()) {
      parser.setLanguage(new TreeSitterBash());
      for (int round = 0; round <= MAX_REWRITES; round++) {
        var parsed = grammar.read(parser);
        if (!grammar.rewrite()) {
          return parsed;
        }
      }
    }
    throw new TooIntricate("more than " + MAX_REWRITES + " here-documents");
  }

  private Parsed read(TSParser parser) {
    heredocAt = -1;
    joinedLineAt = -1;
    // In ASCII the parser's byte offsets are also offsets into the string.
    var ascii = source.replace("! {", "  {").replace("time {", "     {").toCharArray();
    for (int i = 0; i < ascii.length; i++) {
      if (ascii[i] == '\\'
          && i + 1 < ascii.length
          && ascii[i + 1] != '\''
          && ascii[i + 1] != '\n') {
        ascii[i] = '.';
        ascii[++i] = '.';
      } else if (ascii[i] == 0 || ascii[i] > 126) {
        ascii[i] = '.';
      }
    }
    try (var tree =
            Parsing.within(Duration.ofSeconds(20), parser, null, new String(ascii))
                .orElseThrow(() -> new TooIntricate("text that takes too long to parse"));
        var cursor = new TSTreeCursor(tree.getRootNode())) {
      return new Parsed(convert(cursor, "", 0), tree.getRootNode().hasError());
    }
  }

  private Node convert(TSTreeCursor cursor, String parent, int depth) {
    if (depth > MAX_DEPTH) {
      throw new TooIntricate("more than " + MAX_DEPTH + " levels of nesting");
    }
    var node = cursor.currentNode();
    var type = node.getType();
    var field = Objects.requireNonNullElse(cursor.currentFieldName(), "");
    int start = node.getStartByte();
    int end = node.getEndByte();
    var children = new ArrayList<Node>();
    if (cursor.gotoFirstChild()) {
      do {
        children.add(convert(cursor, type, depth + 1));
      } while (cursor.gotoNextSibling());
      cursor.gotoParent();
    } else if (source.startsWith(PLACEHOLDER, start) && end > start + 1) {
      return heredocs.get(Integer.parseInt(source, start + 1, source.indexOf(' ', start), 10));
    } else if (heredocAt < 0 && joinedLineAt < 0) {
      if (type.startsWith("<") && !parent.equals("binary_expression") && opensHeredoc(start)) {
        heredocAt = start;
      } else if (type.equals("word") && source.startsWith("\n", start)) {
        joinedLineAt = source.indexOf('\\', start);
      }
    }
    return new Node(type, field, source, start, end, children);
  }

  private boolean opensHeredoc(int at) {
    return source.startsWith("<<", at)
        && !source.startsWith("<<<", at)
        && !source.startsWith("<<<", at - 1);
  }

  private boolean rewrite() {
    if (joinedLineAt >= 0) {
      source = source.substring(0, joinedLineAt) + "''" + source.substring(joinedLineAt);
      return true;
    }
    return heredocAt >= 0 && cutOutHeredoc();
  }

  private boolean cutOutHeredoc() {
    var opening =
        Pattern.compile("<<(-?)[ \\t]*((?:'[^'\\n]*'|\"[^\"\\n]*\"|\\\\.|[^\\s;&|<>()'\"`])++)")
            .matcher(source)
            .region(heredocAt, source.length());
    if (!opening.lookingAt()) {
      return false;
    }
    var delimiter = opening.group(2).replaceAll("['\"\\\\]", "");
    int bodyStart = nextLine(opening.end());
    var closing =
        Pattern.compile(
                "(?md)^"
                    + (opening.group(1).isEmpty() ? "" : "\\t*")
                    + Pattern.quote(delimiter)
                    + "(?:\\r?\\n|\\z|(?=\\)\"?$))")
            .matcher(source);
    boolean closed = closing.find(bodyStart);
    var body = source.substring(bodyStart, closed ? closing.start() : source.length());
    var type = delimiter.equals(opening.group(2)) ? Node.HEREDOC : Node.QUOTED_HEREDOC;
    source =
        source.substring(0, heredocAt)
            + ("<" + PLACEHOLDER + heredocs.size() + " ")
            + source.substring(opening.end(), bodyStart)
            + (closed ? source.substring(closing.end()) : "");
    heredocs.add(new Node(type, "destination", body, 0, body.length(), List.of()));
    return true;
  }

  /// Where the next line starts, counting no line break that is quoted or escaped.
  private int nextLine(int from) {
    int firstBreak = source.indexOf('\n', from);
    char quote = 0;
    for (int i = from; i < source.length(); i++) {
      char c = source.charAt(i);
      if (c == '\\' && quote != '\'') {
        i++;
      } else if (quote != 0) {
        quote = c == quote ? 0 : quote;
      } else if (c == '\'' || c == '"') {
        quote = c;
      } else if (c == '\n') {
        return i + 1;
      } else if (source.startsWith(" #", i)) {
        firstBreak = source.indexOf('\n', i);
        break;
      }
    }
    return firstBreak < 0 ? source.length() : firstBreak + 1;
  }
}
