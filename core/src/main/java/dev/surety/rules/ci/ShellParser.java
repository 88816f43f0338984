package dev.surety.rules.ci;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// Splits a shell script into commands. It accepts any text, since CI scripts hold templates that
/// no shell would.
final class ShellParser {
  /// A simple command, or a compound one whose first word is `(`, `{`, `if`, `for` or the like.
  ///
  /// @param next the operator after it; a line's end is `\n`
  /// @param line counted from 0
  record Command(List<String> words, List<Command> body, String next, int line) {
    String first() {
      return words.getFirst();
    }

    boolean continuesList() {
      return next.equals("&&") || next.equals("||") || next.equals("|");
    }
  }

  private static final int MAX_DEPTH = 50;
  private static final Map<String, String> CLOSERS =
      Map.of(
          "(", ")", "{", "}", "if", "fi", "case", "esac", "for", "done", "while", "done", "until",
          "done");
  private static final Set<String> MARKERS = Set.of("then", "else", "elif", "do");

  private final ShellWords tokens;

  private ShellParser(String script) {
    tokens = new ShellWords(script);
  }

  /// A function's definition has the words `function` and its name.
  static List<Command> parse(String script) {
    return new ShellParser(script).list("", 0);
  }

  private List<Command> list(String closer, int depth) {
    var commands = new ArrayList<Command>();
    while (tokens.hasNext()) {
      var token = tokens.next();
      if (token.text().equals(closer) && !closer.isEmpty()) {
        break;
      }
      if (CLOSERS.containsKey(token.text()) && depth < MAX_DEPTH) {
        var body = list(CLOSERS.get(token.text()), depth + 1);
        rest();
        commands.add(new Command(List.of(token.text()), body, operator(), token.line()));
      } else if (MARKERS.contains(token.text()) || token.text().equals(";;")) {
        commands.add(new Command(List.of(token.text()), List.of(), ";", token.line()));
      } else if (!token.isOperator()) {
        simple(token, closer, depth).ifPresent(commands::add);
      }
    }
    return commands;
  }

  private Optional<Command> simple(ShellWords.Token first, String closer, int depth) {
    var words = new ArrayList<>(List.of(first.text()));
    words.addAll(rest());
    if (closer.equals("esac") && tokens.skip(")")) {
      return Optional.empty();
    }
    boolean parentheses = tokens.skip("(");
    if (parentheses && !tokens.skip(")")) {
      // The items of an array.
      while (tokens.hasNext() && !tokens.skip(")")) {
        tokens.next();
      }
      return Optional.empty();
    }
    if (depth < MAX_DEPTH && (parentheses || first.text().equals("function"))) {
      tokens.skip("\n");
      tokens.skip("{");
      var name = words.get(first.text().equals("function") && words.size() > 1 ? 1 : 0);
      return Optional.of(
          new Command(List.of("function", name), list("}", depth + 1), ";", first.line()));
    }
    return Optional.of(new Command(words, List.of(), operator(), first.line()));
  }

  private List<String> rest() {
    var words = new ArrayList<String>();
    while (tokens.hasNext() && !tokens.peek().isOperator()) {
      words.add(tokens.next().text());
    }
    return words;
  }

  private String operator() {
    return Stream.of("&&", "||", "|", "&", ";").filter(tokens::skip).findFirst().orElse("\n");
  }
}
