package dev.surety.gate.guard.shell;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/// The redirections of one command.
record Redirections(Shell shell, List<Node> nodes) {
  /// The grammar takes the arguments that follow a redirection for more of its targets.
  List<Word> strayArguments() {
    var stray = nodes.stream().flatMap(node -> node.inField("destination").stream().skip(1));
    return Expansion.arguments(shell, stray.toList());
  }

  /// Gives `command` its redirected input, and returns what is left of its output.
  String around(String input, UnaryOperator<String> command) {
    var given = input;
    var files = new LinkedHashMap<String, Boolean>();
    for (var node : nodes) {
      var targets =
          node.is("herestring_redirect")
              ? List.of(node.children().getLast())
              : node.inField("destination");
      if (targets.isEmpty()) {
        continue;
      }
      var target = Expansion.value(shell, targets.getFirst());
      var operator = node.children().getFirst().text();
      if (node.is("herestring_redirect") || targets.getFirst().type().endsWith(Node.HEREDOC)) {
        given = node.is("herestring_redirect") ? target + "\n" : target;
      } else if (operator.equals("<")) {
        given = shell.workplace().written(target).orElse(Word.UNKNOWN);
      } else if (Arguments.lists("> >> >| &> &>> 1", operator)) {
        files.put(target, operator.endsWith(">>"));
      }
    }
    var output = command.apply(given);
    files.forEach((file, appends) -> shell.workplace().write(file, output, appends));
    return files.isEmpty() ? output : "";
  }
}
