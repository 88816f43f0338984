package dev.surety.gate.guard.shell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Turns the text of one word or here-document into arguments, and has the shell follow the
/// substitutions in it. It reads the text itself, because the grammar overlooks backticks that are
/// nested, adjacent or inside `${...}`, and most of what a here-document holds.
final class Expansion {
  /// Parts the elements of an array or of `$@`, which stay apart even in quotes.
  static final String NEXT_ELEMENT = "\uE002";

  private enum Quoting {
    NONE,
    DOUBLE,
    HEREDOC
  }

  private final Shell shell;
  private final String source;
  private final boolean splits;
  private final Map<Integer, Node> substitutions;
  private final List<Word> words = new ArrayList<>();
  private final StringBuilder current = new StringBuilder();
  private boolean started;
  private boolean computed;

  private Expansion(Shell shell, String source, boolean splits, Map<Integer, Node> substitutions) {
    this.shell = shell;
    this.source = source;
    this.splits = splits;
    this.substitutions = substitutions;
  }

  /// The arguments that these nodes become. Nodes with only a line continuation between them are
  /// one word.
  static List<Word> arguments(Shell shell, List<Node> nodes) {
    var words = new ArrayList<Word>();
    for (int first = 0, next = 1; first < nodes.size(); first = next++) {
      while (next < nodes.size() && touch(nodes.get(next - 1), nodes.get(next))) {
        next++;
      }
      words.addAll(expand(shell, nodes.subList(first, next), true));
    }
    return words;
  }

  /// The value of a node that is not split at spaces, such as the right side of an assignment.
  static String value(Shell shell, Node node) {
    return node.is(Node.QUOTED_HEREDOC)
        ? node.text()
        : Word.joined(expand(shell, List.of(node), false), " ").text();
  }

  /// The variables that a text may expand.
  static List<String> namesIn(String text) {
    return Pattern.compile("\\$\\{?(\\w+)")
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .distinct()
        .toList();
  }

  private static boolean touch(Node left, Node right) {
    return left.source().substring(left.end(), right.start()).replace("\\\n", "").isEmpty();
  }

  private static List<Word> expand(Shell shell, List<Node> parts, boolean splits) {
    var first = parts.getFirst();
    int end = parts.getLast().end();
    var expansion = new Expansion(shell, first.source(), splits, new HashMap<>());
    parts.forEach(expansion::findSubstitutions);
    expansion.scan(first.start(), end, first.is(Node.HEREDOC) ? Quoting.HEREDOC : Quoting.NONE);
    expansion.endWord();
    var text = first.source().substring(first.start(), end);
    if (splits
        && text.contains(",")
        && text.matches("[^'\"$`\\\\{]*\\{[^'\"$`\\\\{}]*,[^'\"$`\\\\{}]*}[^'\"$`\\\\]*")) {
      var around = text.split("[{}]", 3);
      return Stream.of(around[1].split(",", -1))
          .map(choice -> new Word(around[0] + choice + around[2], true))
          .toList();
    }
    return expansion.words;
  }

  private void findSubstitutions(Node node) {
    if (!node.is("command_substitution process_substitution")) {
      node.children().forEach(this::findSubstitutions);
    } else if (node.children().getFirst().type().endsWith("(")) {
      substitutions.put(node.children().getFirst().end() - 2, node);
    }
  }

  /// Reads up to `end` or to the closing double quote, and returns the position after that.
  private int scan(int from, int end, Quoting quoting) {
    int i = from;
    while (i < end) {
      char c = source.charAt(i);
      var substitution = substitutions.get(i);
      if (substitution != null) {
        var output = shell.inSubshell(() -> shell.follow(substitution, Word.UNKNOWN));
        insert(c == '$' ? output.stripTrailing() : shell.pipeHolding(output), quoting);
        i = substitution.end();
      } else if (c == '\\' && i + 1 < end) {
        escaped(source.charAt(i + 1), quoting);
        i += 2;
      } else if (c == '`') {
        int close = closing('`', i + 1, end);
        run(source.substring(i + 1, close).replaceAll("\\\\([`$\\\\])", "$1"), quoting);
        i = close + 1;
      } else if (c == '$' && i + 1 < end) {
        i = dollar(i + 1, end, quoting);
      } else if (c == '"' && quoting == Quoting.DOUBLE) {
        return i + 1;
      } else if (c == '"' && quoting == Quoting.NONE) {
        started |= source.startsWith("\"\"", i);
        i = scan(i + 1, end, Quoting.DOUBLE);
      } else if (c == '\'' && quoting == Quoting.NONE) {
        int close = source.indexOf('\'', i + 1, end);
        append(source.substring(i + 1, close < 0 ? end : close));
        i = close < 0 ? end : close + 1;
      } else {
        append(String.valueOf(c));
        i++;
      }
    }
    return end;
  }

  private void escaped(char c, Quoting quoting) {
    boolean special =
        quoting == Quoting.NONE
            || "$`\\".indexOf(c) >= 0
            || (c == '"' && quoting == Quoting.DOUBLE);
    if (c != '\n') {
      append(special ? String.valueOf(c) : "\\" + c);
    }
  }

  private int dollar(int at, int end, Quoting quoting) {
    char c = source.charAt(at);
    if (c == '\'' && quoting == Quoting.NONE) {
      int close = closing('\'', at + 1, end);
      append(Escapes.decode(source.substring(at + 1, close)));
      return close + 1;
    }
    if (c == '(' || c == '{') {
      int close = matching(c, c == '(' ? ')' : '}', at, end);
      var inner = source.substring(at + 1, close);
      if (c == '(' && !inner.startsWith("(")) {
        run(inner, quoting);
      } else if (inner.matches("\\w+(\\[[@*]])?|[@*]")) {
        insert(shell.variable(inner.split("\\[", -1)[0]), quoting);
      } else {
        var inside = new Expansion(shell, source, false, substitutions);
        insert(
            shell.nested(
                inner.length(),
                () -> {
                  inside.scan(at + 1, close, Quoting.HEREDOC);
                  return Word.UNKNOWN;
                }),
            quoting);
      }
      return close + 1;
    }
    int after = "@*#?$!-0123456789".indexOf(c) >= 0 ? at + 1 : endOfName(at, end);
    if (after > at) {
      insert(shell.variable(source.substring(at, after)), quoting);
    } else if (c != '"' || quoting != Quoting.NONE) {
      append("$");
    }
    return after;
  }

  private int endOfName(int from, int end) {
    int i = from;
    while (i < end && (Character.isLetterOrDigit(source.charAt(i)) || source.charAt(i) == '_')) {
      i++;
    }
    return i;
  }

  private int closing(char quote, int from, int end) {
    int i = from;
    while (i < end && source.charAt(i) != quote) {
      i += source.charAt(i) == '\\' ? 2 : 1;
    }
    return Math.min(i, end);
  }

  private int matching(char open, char close, int from, int end) {
    int depth = 0;
    for (int i = from; i < end; i++) {
      char c = source.charAt(i);
      if (c == '\'' || c == '"') {
        i = closing(c, i + 1, end);
      } else if (c == open) {
        depth++;
      } else if (c == close && --depth == 0) {
        return i;
      }
    }
    return end;
  }

  private void run(String script, Quoting quoting) {
    insert(
        shell.inSubshell(() -> shell.run(Word.literal(script), Word.UNKNOWN)).stripTrailing(),
        quoting);
  }

  private void insert(String value, Quoting quoting) {
    shell.spend(value.length());
    boolean atSpaces = splits && quoting == Quoting.NONE;
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c == NEXT_ELEMENT.charAt(0) || (atSpaces && Character.isWhitespace(c))) {
        endWord();
      } else {
        append(String.valueOf(c));
        computed = true;
      }
    }
    started |= value.isEmpty() && !atSpaces;
    computed |= value.isEmpty();
  }

  private void append(String text) {
    current.append(text);
    started = true;
  }

  private void endWord() {
    if (started) {
      var text = current.toString();
      words.add(new Word(text, computed || text.contains(Word.UNKNOWN)));
    }
    current.setLength(0);
    started = false;
    computed = false;
  }
}
