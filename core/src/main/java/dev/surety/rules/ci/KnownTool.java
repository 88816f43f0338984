package dev.surety.rules.ci;

import dev.surety.base.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// A row of `tools.txt`: a command that checks something, and the options that change that.
record KnownTool(Tool tool, List<String> words, List<String> options) {
  private static final Map<String, List<KnownTool>> BY_PROGRAM = load();

  static boolean isProgram(String word) {
    return BY_PROGRAM.containsKey(word);
  }

  static Optional<KnownTool> find(String program, List<String> arguments) {
    var subcommands = arguments.stream().filter(word -> !word.matches("[-+$].*")).toList();
    return BY_PROGRAM.getOrDefault(program, List.of()).stream()
        .filter(known -> known.matches(arguments, subcommands))
        .findFirst();
  }

  /// The route, with whatever in `arguments` keeps the tool from failing.
  Route armed(List<String> arguments, Spot spot, Route route) {
    var skipping =
        Stream.concat(marked('!').stream(), Stream.of("--help", "--version"))
            .filter(option -> has(arguments, option))
            .findFirst()
            .map(option -> "with `" + option + "` it checks nothing");
    var needed = marked('+');
    var lacking =
        needed.isEmpty() || needed.stream().anyMatch(option -> has(arguments, option))
            ? Optional.<String>empty()
            : Optional.of("without `" + needed.getFirst() + "` it does not fail on what it finds");
    var result =
        skipping
            .or(() -> lacking)
            .map(reason -> route.past(Obstacle.always(Obstacle.Kind.DISARMED, reason, spot)))
            .orElse(route);
    for (var option : marked('~')) {
      result = result.ignoring(has(arguments, option), "`" + option + "` hides its result", spot);
    }
    return result;
  }

  private boolean matches(List<String> arguments, List<String> subcommands) {
    var rest = words.subList(1, words.size());
    return rest.isEmpty()
        || (rest.getFirst().startsWith("-")
            ? arguments.containsAll(rest)
            : Collections.indexOfSubList(subcommands, rest) == 0);
  }

  private List<String> marked(char mark) {
    return options.stream().filter(o -> o.charAt(0) == mark).map(o -> o.substring(1)).toList();
  }

  private static boolean has(List<String> arguments, String option) {
    var pair = List.of(option.split("=", 2));
    return arguments.contains(option) || Collections.indexOfSubList(arguments, pair) >= 0;
  }

  private static Map<String, List<KnownTool>> load() {
    var byProgram = new HashMap<String, List<KnownTool>>();
    var extensions = List.<String>of();
    for (var line : Resources.text(KnownTool.class, "tools.txt").lines().toList()) {
      if (line.startsWith("[")) {
        var listed = line.substring(1, line.length() - 1);
        extensions = listed.isEmpty() ? List.of() : List.of(listed.split(" ", -1));
      } else if (line.contains("|") && !line.startsWith("#")) {
        var cells = line.split("\\|", -1);
        var purpose = Tool.Purpose.valueOf(cells[0].strip());
        var options =
            cells.length > 2 ? List.of(cells[2].strip().split(" ", -1)) : List.<String>of();
        for (var command : cells[1].split(",", -1)) {
          var tool = new Tool(command.strip(), purpose, extensions);
          var words = List.of(tool.name().split(" ", -1));
          byProgram
              .computeIfAbsent(words.getFirst(), _ -> new ArrayList<>())
              .add(new KnownTool(tool, words, options));
        }
      }
    }
    return byProgram;
  }
}
