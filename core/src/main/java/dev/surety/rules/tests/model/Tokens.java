package dev.surety.rules.tests.model;

import dev.surety.syntax.Chain;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Language;
import dev.surety.syntax.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/// Turns nodes into the tokens of a [Code].
final class Tokens {
  /// Past these limits a variable keeps its name, since values can double at each step.
  private static final int MOST_EXPANSIONS = 100;

  private static final int DEEPEST_EXPANSION = 12;

  private static final Set<String> SILENT =
      Set.of(
          "",
          "(",
          ")",
          ",",
          ";",
          ".",
          "::",
          ":",
          "=>",
          "->",
          "{",
          "}",
          "do",
          "end",
          "\n",
          "self",
          "this",
          "await",
          "async",
          "&",
          "mut",
          "function",
          "lambda",
          "return",
          "|");
  private static final Pattern QUOTED =
      Pattern.compile("(?s)[a-zA-Z]{0,2}#*(\"\"\"|'''|[\"'`/])(.*)\\1#*");
  private static final Pattern INTERPOLATED =
      Pattern.compile("(?s)r?f[^{]*+\\{|`.*\\$\\{|\".*#\\{");
  private static final Pattern NUMBER_STYLE =
      Pattern.compile("_|(\\.0*)?([iuf](8|16|32|64|128|size)|[lLfFdDn])?$");

  private final List<String> tokens = new ArrayList<>();
  private final Deque<Node> expanding = new ArrayDeque<>();
  private int expansions;

  private Tokens() {}

  static List<String> of(List<Node> nodes, Scope scope) {
    var reader = new Tokens();
    nodes.forEach(node -> reader.add(node, scope));
    return reader.tokens;
  }

  /// A string literal's content.
  static String content(Node text) {
    var quoted = QUOTED.matcher(text.text());
    var content = quoted.matches() ? quoted.group(2) : text.text();
    return text.type().equals("simple_symbol")
        ? content.substring(1)
        : content
            .replace("\\\"", "\"")
            .replace("\\'", "'")
            .replace("\\n", "\n")
            .replace("\\\\", "\\");
  }

  private void add(Node node, Scope scope) {
    switch (node.kind()) {
      case TEXT -> {
        var content = content(node);
        tokens.add('"' + (content.contains("\n") ? content.stripIndent() : content));
        if (INTERPOLATED.matcher(node.text()).lookingAt()) {
          tokens.add("interpolated");
        }
      }
      case NUMBER -> {
        var text = node.text();
        tokens.add(
            '#' + (text.startsWith("0x") ? text : NUMBER_STYLE.matcher(text).replaceAll("")));
      }
      case CONSTANT -> {
        var text = node.text().toLowerCase(Locale.ROOT);
        tokens.add(text.equals("true") || text.equals("false") ? '#' + text : "#null");
      }
      case NAME -> addName(node.text(), scope);
      case CALL, MEMBER -> {
        switch (node.text()) {
          case "Boolean.TRUE" -> tokens.add("#true");
          case "Boolean.FALSE" -> tokens.add("#false");
          default -> addChain(Chain.of(node), scope);
        }
      }
      case PAIR -> {
        var parts = node.parts();
        for (int i = 0; i < parts.size(); i++) {
          add(parts.get(i), i == 0 ? Scope.EMPTY : scope);
        }
      }
      default -> addChildren(node, scope);
    }
  }

  private void addChildren(Node node, Scope scope) {
    var children = node.children();
    if (children.isEmpty()) {
      addWord(node.text());
      return;
    }
    int first = tokens.size();
    children.forEach(child -> add(child, scope));
    var added = tokens.subList(first, tokens.size());
    if (added.size() == 2 && added.getFirst().equals("-") && added.getLast().startsWith("#")) {
      added.set(0, "#-" + added.removeLast().substring(1));
    } else if (children.size() == 3 && added.size() == 3 && isArithmetic(added)) {
      long one = Long.parseLong(added.getFirst().substring(1));
      long other = Long.parseLong(added.getLast().substring(1));
      long result =
          switch (added.get(1)) {
            case "+" -> one + other;
            case "-" -> one - other;
            default -> one * other;
          };
      added.clear();
      added.add("#" + result);
    } else if (isJoinedText(node, added)) {
      var joined = new StringBuilder("\"");
      added.forEach(token -> joined.append(token, 1, token.length()));
      added.clear();
      added.add(joined.toString());
    }
  }

  private static boolean isArithmetic(List<String> added) {
    return added.getFirst().startsWith("#")
        && String.join(" ", added).matches("#-?\\d{1,9} [-+*] #-?\\d{1,9}");
  }

  private static boolean isJoinedText(Node node, List<String> added) {
    return (node.type().endsWith("ed_string") || (added.size() == 3 && added.get(1).equals("+")))
        && added.stream().allMatch(token -> token.startsWith("\"") || token.equals("+"));
  }

  private void addChain(Chain chain, Scope scope) {
    boolean head = true;
    for (var link : chain.links()) {
      if (link.name().equals("expect") && link.node().source().language() == Language.RUST) {
        tokens.addAll(List.of("unwrap", "(", ")")); // Its argument is only a message.
      } else if (link.called()) {
        addWord(link.name());
        tokens.add("(");
        link.arguments().forEach(argument -> add(argument, scope));
        tokens.add(")");
      } else if (link.name().isEmpty()) {
        if (link.node().kind() != Kind.MEMBER) {
          add(link.node(), scope);
        }
      } else if (head) {
        addName(link.name(), scope);
      } else {
        addWord(link.name());
      }
      head = head && SILENT.contains(link.name()) && !link.name().isEmpty();
    }
  }

  private void addName(String name, Scope scope) {
    var value = scope.find(name).orElse(null);
    if (value == null
        || expansions >= MOST_EXPANSIONS
        || expanding.size() >= DEEPEST_EXPANSION
        || expanding.contains(value.node())) {
      addWord(name);
      return;
    }
    expansions++;
    expanding.push(value.node());
    add(value.node(), Objects.requireNonNullElse(value.scope(), scope));
    expanding.pop();
  }

  private void addWord(String word) {
    if (!SILENT.contains(word)) {
      tokens.add(word);
    }
  }
}
