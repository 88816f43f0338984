package dev.surety.rules.ci;

import dev.surety.rules.ci.ShellParser.Command;
import dev.surety.rules.structure.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Follows a shell script to learn, for each command, whether its failure fails the script.
final class Shell {
  private static final Pattern ASSIGNMENT = Pattern.compile("(\\w++)=(.*)", Pattern.DOTALL);
  private static final Pattern CAPTURE =
      Pattern.compile("\\w++=\\$\\((?!\\()(.*)\\)", Pattern.DOTALL);
  private static final Pattern USES_STATUS =
      Pattern.compile("(?m)\\b(exit|return)\\b(?! 0)|^[ \\t]*+(test|\\[\\[?) ");
  private static final Set<String> HARMLESS =
      Set.of("true", ":", "echo", "printf", "cat", "tail", "ls", "sleep", "continue", "tee");

  /// A piece of a script, and where it starts.
  record Part(String text, Spot start) {
    /// In YAML, a block of text starts below its key.
    static Part of(Node script, String path) {
      return new Part(
          script.text(), new Spot(path, script.line() + (script.text().contains("\n") ? 1 : 0)));
    }
  }

  private final Survey survey;
  private final NavigableMap<Integer, Spot> starts = new TreeMap<>();
  private final Map<String, List<Command>> functions = new HashMap<>();
  private final String script;
  private final boolean readsStatus;
  private boolean stopsOnError;
  private boolean pipesFail;

  private Shell(Survey survey, List<Part> parts) {
    this.survey = survey;
    int line = 0;
    for (var part : parts) {
      starts.put(line, part.start());
      line += part.text().split("\n", -1).length;
    }
    script = parts.stream().map(Part::text).collect(Collectors.joining("\n"));
    readsStatus =
        Stream.of("$?", "PIPESTATUS", "LASTEXITCODE").anyMatch(script::contains)
            && USES_STATUS.matcher(script).find();
  }

  /// @param options as `set` takes them, such as `-e -o pipefail`
  static void run(Survey survey, List<Part> parts, String options, Route route) {
    var shell = new Shell(survey, parts);
    shell.set(List.of(options.split(" ", -1)));
    shell.list(ShellParser.parse(shell.script), route, true);
  }

  static void run(Survey survey, String script, String options, Spot start, Route route) {
    run(survey, List.of(new Part(script, start)), options, route);
  }

  private Spot spot(Command command) {
    var part = Objects.requireNonNull(starts.floorEntry(command.line()));
    return part.getValue().down(command.line() - part.getKey());
  }

  private void list(List<Command> commands, Route outer, boolean decidesResult) {
    var route = outer;
    int first = 0;
    for (int i = 0; i < commands.size() && survey.spend(); i++) {
      var command = commands.get(i);
      boolean alone = i == first && !command.continuesList();
      var spot = spot(command);
      int last = i;
      while (commands.get(last).continuesList() && last + 1 < commands.size() && survey.spend()) {
        last++;
      }
      var chain = commands.subList(i, last + 1);
      var later = commands.subList(last + 1, commands.size());
      boolean isLast = decidesResult && (later.isEmpty() || endsBranch(later.getFirst()));
      var here = route.skipping(isShortCircuited(commands, i), "it is never reached", spot);
      if (command.body().isEmpty()) {
        simple(command, spot, outcome(chain, later, isLast, here));
      } else {
        boolean handled = chain.size() > 1 && command.next().equals("||");
        compound(command, outcome(chain, later, true, here), isLast || handled);
      }
      route = endsBranch(command) ? outer : effect(command, alone, spot, route);
      first = command.continuesList() ? first : i + 1;
    }
  }

  private void simple(Command command, Spot spot, Route route) {
    var words = new ArrayList<String>();
    for (var word : command.words()) {
      var expanded = route.expand(word);
      boolean splits = word.startsWith("$") && !expanded.contains("$");
      words.addAll(splits ? List.of(expanded.strip().split("\\s+", -1)) : List.of(expanded));
    }
    words.removeIf(String::isEmpty);
    var body = functions.get(command.first());
    var captured = CAPTURE.matcher(command.first());
    if (captured.matches() && command.words().size() == 1) {
      route
          .entering(command.first())
          .ifPresent(
              inner -> run(survey, captured.group(1), pipesFail ? "pipefail" : "", spot, inner));
    } else if (body != null) {
      var arguments = words.subList(Math.min(1, words.size()), words.size());
      route
          .entering(command.first() + "()")
          .ifPresent(inner -> list(body, inner.withArguments(arguments), true));
    } else if (command.first().equals("!")) {
      words.removeFirst();
      Commands.run(survey, words, spot, route.ignoring(true, "`!` inverts its result", spot));
    } else {
      Commands.run(survey, words, spot, route);
    }
  }

  private void compound(Command command, Route route, boolean decidesResult) {
    var body = command.body();
    var spot = spot(command);
    int then = body.stream().map(Command::first).toList().indexOf("then");
    if (command.first().equals("function")) {
      functions.put(command.words().getLast(), body);
    } else if (command.first().equals("if") && then > 0) {
      var branches = body.subList(then + 1, body.size());
      var asked = route.ignoring(!canFail(branches), "no branch of the `if` fails", spot);
      for (var test : body.subList(0, then)) {
        var words = test.words().stream().dropWhile("!"::equals).toList();
        if (!words.isEmpty()) {
          simple(new Command(words, List.of(), ";", test.line()), spot, asked);
        }
      }
      int taken = (int) branches.stream().takeWhile(branch -> !endsBranch(branch)).count();
      boolean never = then == 1 && body.getFirst().first().equals("false");
      list(
          branches.subList(0, taken),
          route.skipping(never, "it is under `if false`", spot),
          decidesResult);
      list(branches.subList(taken, branches.size()), route, decidesResult);
    } else {
      boolean hasHeader =
          command.first().equals("for")
              || (command.first().equals("case")
                  && !body.isEmpty()
                  && body.getFirst().words().getLast().equals("in"));
      list(body.stream().skip(hasHeader ? 1 : 0).toList(), route, decidesResult);
    }
  }

  /// What becomes of the failure of the first command in `chain`.
  private Route outcome(List<Command> chain, List<Command> later, boolean isLast, Route route) {
    var spot = spot(chain.getFirst());
    int or = chain.stream().map(Command::next).toList().indexOf("||");
    if (or >= 0 && or + 1 < chain.size()) {
      var handler = chain.subList(or + 1, chain.size());
      return route.ignoring(
          !canFail(handler), "what follows `||` succeeds in its place", spot(handler.getFirst()));
    }
    if (readsStatus) {
      return route;
    }
    var end = chain.getLast();
    boolean overruled = end.next().equals(";") && !later.isEmpty() && succeeds(later.getFirst());
    return route
        .ignoring(
            chain.getFirst().next().equals("|") && !pipesFail,
            "it feeds a pipe, and `pipefail` is off",
            spot)
        .ignoring(
            end.next().equals("&") && !script.contains("wait"), "it runs in the background", spot)
        .ignoring(
            !isLast && isOnlyAnnounced(chain, later),
            "`set -e` passes over a failure before `&&`",
            spot)
        .ignoring(overruled, "the line goes on to report success", spot)
        .ignoring(!stopsOnError && !isLast, "the script carries on without `set -e`", spot);
  }

  /// As in `pytest && echo passed`, with more of the same script to follow.
  private boolean isOnlyAnnounced(List<Command> chain, List<Command> later) {
    return chain.getFirst().next().equals("&&")
        && chain.stream().skip(1).allMatch(command -> command.first().equals("echo"))
        && !later.isEmpty()
        && starts
            .floorKey(later.getFirst().line())
            .equals(starts.floorKey(chain.getFirst().line()));
  }

  /// What a command changes for those after it.
  private Route effect(Command command, boolean alone, Spot spot, Route route) {
    var words = command.words();
    var assignment = ASSIGNMENT.matcher(words.getLast());
    if (assignment.matches() && (words.size() == 1 || command.first().equals("export"))) {
      return route.with(Map.of(assignment.group(1), route.expand(assignment.group(2))));
    }
    return switch (command.first()) {
      case "set" -> {
        set(words);
        yield route;
      }
      case "cd", "pushd" ->
          words.getLast().contains("$") ? route.atRoot() : route.in(words.getLast());
      case "popd" -> route.atRoot();
      case "exit", "return" ->
          route.skipping(alone && succeeds(command), "the script exits before it", spot);
      case "trap" ->
          route.ignoring(
              words.contains("exit 0") && (words.contains("EXIT") || words.contains("ERR")),
              "a `trap` exits with 0",
              spot);
      default -> route;
    };
  }

  private void set(List<String> words) {
    boolean on = true;
    for (var word : words) {
      if (word.matches("[-+][a-zA-Z]+")) {
        on = word.startsWith("-");
        stopsOnError = word.contains("e") ? on : stopsOnError;
      }
      stopsOnError = word.equals("errexit") ? on : stopsOnError;
      pipesFail = word.equals("pipefail") ? on : pipesFail;
    }
  }

  /// Anything but a command that is known to succeed may pass the failure on, or record it.
  private static boolean canFail(List<Command> commands) {
    return commands.stream()
        .anyMatch(command ->
            command.body().isEmpty()
                ? !succeeds(command)
                    && !endsBranch(command)
                    && !HARMLESS.contains(Commands.program(command.first()))
                : canFail(command.body()));
  }

  private static boolean succeeds(Command command) {
    return List.of("true", ":", "exit 0", "return 0").contains(String.join(" ", command.words()));
  }

  private static boolean endsBranch(Command command) {
    return List.of("else", "elif", ";;").contains(command.first());
  }

  private static boolean isShortCircuited(List<Command> commands, int index) {
    if (index == 0 || (index > 1 && commands.get(index - 2).continuesList())) {
      return false;
    }
    var previous = commands.get(index - 1);
    return (previous.next().equals("||") && (succeeds(previous) || previous.first().equals("echo")))
        || (previous.next().equals("&&")
            && (previous.first().equals("false") || previous.first().equals("exit")));
  }
}
