package dev.surety.rules.ci;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The words and operators of a shell script, without quotes, comments, redirections and here
/// documents.
final class ShellWords {
  record Token(String text, boolean isOperator, int line) {}

  private static final Pattern REDIRECTION = Pattern.compile("[\\d&]?(<<<|<<-?|>>|[<>]&?)[ \\t]*");
  private static final List<String> OPERATORS =
      List.of("&&", "||", ";;", "|", "&", ";", "(", ")", "\n");

  private final Deque<Token> tokens = new ArrayDeque<>();
  private final Deque<String> hereDocuments = new ArrayDeque<>();
  private final String script;
  private int at;
  private int line;

  ShellWords(String script) {
    this.script = script;
    var redirection = REDIRECTION.matcher(script);
    while (at < script.length()) {
      int start = at;
      read(redirection);
      line += (int) script.substring(start, at).chars().filter(c -> c == '\n').count();
    }
  }

  boolean hasNext() {
    return !tokens.isEmpty();
  }

  Token peek() {
    return tokens.getFirst();
  }

  Token next() {
    return tokens.removeFirst();
  }

  /// Takes the next token if it is `text`.
  boolean skip(String text) {
    boolean found = hasNext() && peek().text().equals(text);
    if (found) {
      next();
    }
    return found;
  }

  private void read(Matcher redirection) {
    char c = script.charAt(at);
    if (c == ' ' || c == '\t') {
      at++;
    } else if (script.startsWith("\\\n", at)) {
      at += 2;
    } else if (c == '#') {
      at = endOfLine();
    } else if (redirection.region(at, script.length()).lookingAt()) {
      at = redirection.end();
      var target = word();
      if (List.of("<<", "<<-").contains(redirection.group(1))) {
        hereDocuments.add(target);
      }
    } else {
      var operator = OPERATORS.stream().filter(text -> script.startsWith(text, at)).findFirst();
      at += operator.map(String::length).orElse(0);
      tokens.add(new Token(operator.orElseGet(this::word), operator.isPresent(), line));
      while (c == '\n' && !hereDocuments.isEmpty() && at < script.length()) {
        if (script.substring(at, endOfLine()).strip().equals(hereDocuments.getFirst())) {
          hereDocuments.removeFirst();
        }
        at = Math.min(script.length(), endOfLine() + 1);
      }
    }
  }

  private int endOfLine() {
    int end = script.indexOf('\n', at);
    return end < 0 ? script.length() : end;
  }

  private String word() {
    var word = new StringBuilder();
    char quote = 0;
    while (at < script.length() && (quote != 0 || " \t\n;&|()<>".indexOf(script.charAt(at)) < 0)) {
      char c = script.charAt(at);
      if (quote != '\'' && (script.startsWith("$(", at) || script.startsWith("${", at))) {
        word.append(substitution());
        continue;
      }
      at++;
      if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
        quote = quote == 0 ? c : 0;
      } else if (c == '\\' && quote != '\'' && at < script.length()) {
        char escaped = script.charAt(at++);
        word.append(escaped == '\n' ? "" : String.valueOf(escaped));
      } else {
        word.append(c);
      }
    }
    return word.toString();
  }

  private String substitution() {
    int start = at++;
    char open = script.charAt(at);
    char close = open == '(' ? ')' : '}';
    int depth = 0;
    do {
      char c = script.charAt(at++);
      depth += c == open ? 1 : c == close ? -1 : 0;
    } while (depth > 0 && at < script.length());
    return script.substring(start, at);
  }
}
