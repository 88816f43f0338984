package dev.surety.gate.guard;

import dev.surety.gate.guard.shell.Arguments;
import dev.surety.gate.guard.shell.Call;
import dev.surety.gate.guard.shell.Shell;
import dev.surety.gate.guard.shell.Word;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Programs that run text as a shell command, or build a command from their input.
final class Launchers {
  private static final String SHELLS = "sh bash zsh dash ksh ash fish";
  private static final String OTHERS =
      "eval ssh xargs parallel watch su runuser tmux screen at batch find concurrently cmd pwsh powershell flock script";
  private static final int MAX_ITEMS = 20;

  private Launchers() {}

  static boolean knows(String program) {
    return Arguments.lists(SHELLS, program) || Arguments.lists(OTHERS, program);
  }

  /// Whether the word after `option` is a command line for this wrapper.
  static boolean takesScript(String program, String option) {
    return switch (program) {
      case "env" -> option.equals("-S") || option.equals("--split-string");
      case "cmd" -> option.matches("(?i)//?[ck]");
      case "flock", "script", "npx", "npm", "pnpm", "sg", "pwsh", "powershell" ->
          option.matches("-[a-z]*c|--command|--call|-Command");
      case "nix-shell" -> option.equals("--run") || option.equals("--command");
      case "vagrant", "gcloud" -> option.equals("-c") || option.equals("--command");
      case "entr", "sudo" -> option.equals("-s");
      default -> false;
    };
  }

  /// What the call would print, or nothing if it is not one of these programs.
  static Optional<String> follow(Shell shell, Call call) {
    var written = shell.workplace().written(call.words().getFirst().text());
    if (written.isPresent() && call.words().getFirst().text().contains("/")) {
      return Optional.of(script(shell, Word.literal(written.get()), call.words(), call.input()));
    }
    if (Arguments.lists(SHELLS, call.program())) {
      return Optional.of(shell(shell, call));
    }
    var words = call.arguments();
    return Optional.ofNullable(
        switch (call.program()) {
          case "eval" -> shell.run(Word.joined(words, " "), call.input());
          case "source", "." ->
              words.isEmpty()
                  ? ""
                  : shell.withParameters(
                      words, () -> shell.run(file(shell, words.getFirst(), call), ""));
          case "command" -> {
            var arguments = Arguments.leading(words, "");
            yield arguments.has("-v -V") || arguments.operands().isEmpty()
                ? arguments.operand(0)
                : shell.execute(new Call(arguments.operands(), call.input()));
          }
          case "ssh" -> ssh(shell, call);
          case "xargs", "parallel" -> perItem(shell, call);
          case "find" -> find(shell, call);
          case "watch" ->
              shell.run(Word.joined(Arguments.leading(words, "-n --interval").operands(), " "), "");
          case "at", "batch" -> shell.inSubshell(() -> shell.run(Word.literal(call.input()), ""));
          case "su", "runuser" -> {
            var arguments = Arguments.of(words, "-c --command -u -s -g");
            var rest =
                arguments.has("-u")
                    ? Word.joined(arguments.operands(), " ")
                    : Word.literal(call.input());
            yield script(shell, arguments.value("-c --command").orElse(rest), List.of(), "");
          }
          case "trap", "tmux", "screen", "hyperfine", "concurrently" -> {
            words.forEach(word -> script(shell, word, List.of(), ""));
            yield null;
          }
          default -> null;
        });
  }

  /// Follows the commands that a filter writes for a shell, as in `sed 's/^/gh pr merge /' | sh`.
  static void followGenerated(Shell shell, Call filter, Call call) {
    if (Arguments.lists(SHELLS, call.program())
        && call.input().contains(Word.UNKNOWN)
        && Arguments.of(call.arguments(), "-o").operands().isEmpty()
        && Arguments.lists("sed awk gawk jq gh glab", filter.program())) {
      for (var argument : filter.arguments()) {
        // What sed looks for is not what it writes.
        var text = argument.text().replaceFirst("^s(\\W).*?\\1", "");
        Pattern.compile("\\b(?:gh|glab|git) [\\w :-]+")
            .matcher(text)
            .results()
            .forEach(found -> shell.run(new Word(found.group() + " " + Word.UNKNOWN, true), ""));
      }
    }
  }

  private static String shell(Shell shell, Call call) {
    var words =
        call.arguments().stream()
            .map(word ->
                word.text().matches("\\+[a-zO]+")
                    ? word.with("-" + word.text().substring(1))
                    : word);
    var arguments = Arguments.leading(words.toList(), "-o -O --rcfile --init-file");
    var operands = arguments.operands();
    if (arguments.has("-n --version --help")) {
      return "";
    }
    if (operands.isEmpty() || arguments.has("-s")) {
      var parameters =
          Stream.concat(Stream.of(call.words().getFirst()), operands.stream()).toList();
      return script(shell, Word.literal(call.input()), parameters, "");
    }
    return arguments.has("-c")
        ? script(shell, operands.getFirst(), arguments.operandsFrom(1), call.input())
        : script(shell, file(shell, operands.getFirst(), call), operands, call.input());
  }

  /// A script on disk is not read: the screen cannot see into it.
  static String written(Shell shell, String file, Call call) {
    return Arguments.lists("- /dev/stdin", file)
        ? call.input()
        : shell.workplace().written(file).orElse("");
  }

  private static Word file(Shell shell, Word name, Call call) {
    return Word.literal(written(shell, name.text(), call));
  }

  private static String script(Shell shell, Word text, List<Word> parameters, String input) {
    return shell.inSubshell(() -> shell.withParameters(parameters, () -> shell.run(text, input)));
  }

  private static String ssh(Shell shell, Call call) {
    var valued = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w";
    var remote =
        Arguments.leading(Arguments.leading(call.arguments(), valued).operandsFrom(1), valued)
            .operands();
    return shell.inSubshell(() -> {
      shell.workplace().moveTo(Word.UNKNOWN);
      return remote.isEmpty()
          ? shell.run(Word.literal(call.input()), "")
          : shell.run(Word.joined(remote, " "), call.input());
    });
  }

  private static String perItem(Shell shell, Call call) {
    var arguments =
        Arguments.leading(
            call.arguments(), "-I -J -n -P -L -d -a -E -s -j --max-args --max-procs --jobs");
    var command =
        arguments.operands().stream().takeWhile(word -> !word.text().equals(":::")).toList();
    var listed = arguments.operandsFrom(command.size() + 1);
    var input =
        !listed.isEmpty()
            ? Word.joined(listed, "\n").text()
            : call.input().isBlank() ? Word.UNKNOWN : call.input().strip();
    var marker =
        arguments.value("-I -J").map(Word::text).filter(text -> !text.isEmpty()).orElse("{}");
    if (command.isEmpty()) {
      return call.program().equals("xargs") ? input : shell.run(Word.literal(input), "");
    }
    if (command.stream().noneMatch(word -> word.text().contains(marker))) {
      var items =
          Stream.of(
                  input.split(
                      arguments.has("-0 --null") ? "\\x00" : arguments.has("-d") ? "\\n" : "\\s+",
                      -1))
              .map(item -> new Word(item, true));
      return launch(shell, call, Stream.concat(command.stream(), items).toList());
    }
    var items = input.lines().count() > MAX_ITEMS ? List.of(Word.UNKNOWN) : input.lines().toList();
    items.forEach(item -> launch(shell, call, filled(command, marker, item)));
    return Word.UNKNOWN;
  }

  private static String launch(Shell shell, Call launcher, List<Word> words) {
    return launcher.program().equals("parallel")
        ? shell.run(Word.joined(words, " "), "")
        : shell.execute(new Call(words, ""));
  }

  private static String find(Shell shell, Call call) {
    var words = call.arguments();
    for (int i = 0; i < words.size(); i++) {
      if (Arguments.lists("-exec -execdir -ok -okdir", words.get(i).text())) {
        var command =
            words.stream()
                .skip(i + 1L)
                .takeWhile(word -> !Arguments.lists("; +", word.text()))
                .toList();
        if (!command.isEmpty()) {
          shell.start(new Call(filled(command, "{}", Word.UNKNOWN), ""));
        }
      }
    }
    return Word.UNKNOWN;
  }

  private static List<Word> filled(List<Word> command, String marker, String item) {
    return command.stream()
        .map(word ->
            word.text().contains(marker) ? new Word(word.text().replace(marker, item), true) : word)
        .toList();
  }
}
