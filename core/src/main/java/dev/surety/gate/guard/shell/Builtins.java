package dev.surety.gate.guard.shell;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/// The commands that change the shell's own state, or print text that the line itself gives them.
public final class Builtins {
  private Builtins() {}

  /// What the call would print, or nothing if it is not one of these commands.
  public static Optional<String> follow(Shell shell, Call call) {
    var arguments = Arguments.of(call.arguments(), "");
    var workplace = shell.workplace();
    switch (call.program()) {
      case "echo" -> {
        return Optional.of(echo(call.arguments()));
      }
      case "printf" -> {
        var leading = Arguments.leading(call.arguments(), "-v");
        var text = printf(leading.operands());
        leading.value("-v").ifPresent(name -> shell.assign(name.text(), text));
        return Optional.of(leading.has("-v") ? "" : text);
      }
      case "cat" -> {
        var files = arguments.operands().stream().map(Word::text).toList();
        return Optional.of(
            files.isEmpty()
                ? call.input()
                : files.stream()
                    .map(file ->
                        file.equals("-")
                            ? call.input()
                            : workplace.written(file).orElse(Word.UNKNOWN))
                    .collect(Collectors.joining()));
      }
      case "tee" -> {
        arguments
            .operands()
            .forEach(file -> workplace.write(file.text(), call.input(), arguments.has("-a")));
        return Optional.of(call.input());
      }
      case "base64" -> {
        return Optional.of(arguments.has("-d -D --decode") ? decoded(call.input()) : Word.UNKNOWN);
      }
      case "which" -> {
        return Optional.of(arguments.operand(0));
      }
      case "pwd" -> {
        return Optional.of(workplace.directory().map(Path::toString).orElse(Word.UNKNOWN));
      }
      case "cd", "pushd" ->
          workplace.moveTo(arguments.operands().isEmpty() ? "~" : arguments.operand(0));
      case "set" -> {
        var leading = Arguments.leading(call.arguments(), "-o");
        if (!leading.operands().isEmpty() && !leading.operand(0).startsWith("+")) {
          shell.setParameters(_ -> leading.operands());
        }
      }
      case "shift" -> {
        long count =
            arguments.operand(0).matches("\\d{1,9}") ? Long.parseLong(arguments.operand(0)) : 1;
        shell.setParameters(old -> old.stream().skip(count).toList());
      }
      case "popd" -> workplace.moveTo("-");
      case "read" -> {
        boolean isPlain = arguments.operands().size() == 1 && call.input().lines().count() == 1;
        arguments
            .operands()
            .forEach(
                name -> shell.assign(name.text(), isPlain ? call.input().strip() : Word.UNKNOWN));
      }
      case "alias" -> {
        for (var definition : arguments.operands()) {
          var parts = definition.text().split("=", 2);
          if (parts.length == 2) {
            shell.alias(parts[0], parts[1]);
          }
        }
      }
      default -> {
        return Optional.empty();
      }
    }
    return Optional.of("");
  }

  private static String echo(List<Word> words) {
    var printed = words.stream().dropWhile(word -> word.text().matches("-[neE]+")).toList();
    var text = Word.joined(printed, " ").text();
    var options = Word.joined(words.subList(0, words.size() - printed.size()), "").text();
    return (options.contains("e") ? Escapes.decode(text) : text)
        + (options.contains("n") ? "" : "\n");
  }

  private static String printf(List<Word> words) {
    if (words.isEmpty()) {
      return "";
    }
    var values = new ArrayDeque<>(words);
    // Text and conversions in turn.
    var pieces = Escapes.decode(values.pop().text()).splitWithDelimiters("%[sdbq]", -1);
    var output = new StringBuilder();
    do {
      output.append(pieces[0]);
      for (int i = 1; i < pieces.length; i += 2) {
        var value = values.isEmpty() ? "" : values.pop().text();
        output
            .append(
                switch (pieces[i]) {
                  case "%b" -> Escapes.decode(value);
                  case "%q" -> "'" + value.replace("'", "'\\''") + "'";
                  default -> value;
                })
            .append(pieces[i + 1]);
      }
    } while (pieces.length > 1 && !values.isEmpty() && output.length() < 1 << 20);
    return values.isEmpty() ? output.toString() : output + Word.UNKNOWN;
  }

  private static String decoded(String text) {
    try {
      return new String(
          Base64.getDecoder().decode(text.replaceAll("\\s", "")), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException _) {
      return Word.UNKNOWN;
    }
  }
}
