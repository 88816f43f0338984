package dev.surety.gate.guard;

import dev.surety.gate.guard.shell.Arguments;
import dev.surety.gate.guard.shell.Call;
import dev.surety.gate.guard.shell.Shell;
import dev.surety.gate.guard.shell.Word;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Follows `make` through a makefile that the command line itself spells out.
final class Makefiles {
  private static final String FILE = "-f --file --makefile";
  private static final Pattern VARIABLE =
      Pattern.compile("(?:export )?(\\w++)\\s*+[:?+]*+=\\s*+(.*)");
  private static final Pattern RULE = Pattern.compile("([^:#]++):++([^;]*+);?+(.*)");
  private static final Pattern REFERENCE =
      Pattern.compile("\\$(?:(\\$)|\\((shell )|[({](\\w++)[)}])");

  private record Rule(List<String> needs, List<String> recipe) {}

  private final Shell shell;
  private final Map<String, String> variables = new HashMap<>();
  private final Map<String, Rule> rules = new LinkedHashMap<>();

  private Makefiles(Shell shell) {
    this.shell = shell;
  }

  static void follow(Shell shell, Call call) {
    var arguments = Arguments.of(call.arguments(), FILE + " -C --directory -E --eval");
    if (arguments.has("-n --dry-run --just-print")) {
      return;
    }
    arguments.values("-C --directory").forEach(folder -> shell.workplace().moveTo(folder.text()));
    var make = new Makefiles(shell);
    arguments.values("-E --eval").forEach(text -> make.read(text.text()));
    var named = arguments.values(FILE).stream().map(Word::text).toList();
    for (var file : named.isEmpty() ? List.of("Makefile", "makefile") : named) {
      make.read(Launchers.written(shell, file, call));
    }
    var goals = new ArrayDeque<String>();
    for (var operand : arguments.operands()) {
      if (!make.assigns(operand.text())) {
        goals.add(operand.text());
      }
    }
    if (goals.isEmpty()) {
      make.rules.keySet().stream()
          .filter(name -> !name.startsWith("."))
          .findFirst()
          .ifPresent(goals::add);
    }
    while (!goals.isEmpty()) {
      var rule = make.rules.remove(goals.pop());
      if (rule != null) {
        goals.addAll(rule.needs());
        rule.recipe().forEach(make::run);
      }
    }
  }

  private void read(String text) {
    List<String> recipe = new ArrayList<>();
    for (var line : text.replace("\\\n", " ").lines().toList()) {
      var rule = RULE.matcher(line);
      if (line.startsWith("\t")) {
        recipe.add(line);
      } else if (!assigns(line) && rule.matches()) {
        recipe = new ArrayList<>(List.of(rule.group(3)));
        for (var target : words(rule.group(1))) {
          rules.put(target, new Rule(words(rule.group(2)), recipe));
        }
      }
    }
  }

  private boolean assigns(String line) {
    var assignment = VARIABLE.matcher(line);
    if (assignment.matches()) {
      variables.put(assignment.group(1), assignment.group(2));
    }
    return assignment.hasMatch();
  }

  private void run(String line) {
    var script =
        REFERENCE
            .matcher(line.replaceFirst("^[\\s@+-]+", ""))
            .replaceAll(found ->
                Matcher.quoteReplacement(
                    found.group(1) != null
                        ? "$"
                        : found.group(2) != null
                            ? "$("
                            : variables.getOrDefault(found.group(3), Word.UNKNOWN)));
    shell.inSubshell(() -> shell.run(new Word(script, true), ""));
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+", -1));
  }
}
