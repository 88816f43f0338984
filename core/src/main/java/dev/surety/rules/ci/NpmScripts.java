package dev.surety.rules.ci;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/// The `scripts` of a `package.json`.
final class NpmScripts {
  private static final Set<String> FOLDER_OPTIONS = Set.of("--prefix", "--cwd", "-C", "--dir");
  private static final Set<String> CHORES =
      Set.of("ci", "i", "install", "add", "config", "cache", "publish", "pack", "version", "ls");

  private NpmScripts() {}

  /// Reads the scripts whose names pass `wanted`, each as a job of its own.
  static void read(Survey survey, String path, Predicate<String> wanted) {
    for (var script : survey.document(path).get("scripts").children()) {
      if (wanted.test(script.name())) {
        var route = Route.beside(path, script.name());
        survey.job(route);
        run(survey, script.name(), "", route);
      }
    }
  }

  static boolean call(Survey survey, List<String> words, Spot spot, Route outer) {
    var route = outer;
    int at = 1;
    while (at < words.size() && words.get(at).matches("-.*|run|run-script")) {
      at += FOLDER_OPTIONS.contains(words.get(at)) ? 2 : 1;
    }
    for (int i = 1; i + 1 < words.size(); i++) {
      route = FOLDER_OPTIONS.contains(words.get(i)) ? route.in(words.get(i + 1)) : route;
    }
    if (at >= words.size() || (CHORES.contains(words.get(at)) && !words.contains("run"))) {
      return true;
    }
    var name = words.get(at).equals("t") ? "test" : words.get(at);
    if (words.stream().anyMatch(word -> word.matches("--workspaces?.*|-ws?|-r|--filter.*"))) {
      return false;
    }
    var rest = words.subList(at + 1, words.size());
    var passed =
        rest.stream().dropWhile(word -> words.getFirst().equals("npm") && !word.equals("--"));
    var extra =
        passed.filter(word -> word.matches("(?!--$)[\\w./=:-]+")).collect(Collectors.joining(" "));
    // A script that is missing fails the call, or with `--if-present` does nothing.
    return run(survey, name, extra, route)
        || (words.contains("--if-present") && survey.has(route.resolve("package.json")))
        || Commands.unwrapped(survey, "npx", words.subList(at, words.size()), spot, route);
  }

  /// `npm-run-all`, whose arguments are patterns for script names.
  static boolean callAll(Survey survey, List<String> patterns, Route route) {
    for (var script : survey.document(route.resolve("package.json")).get("scripts").children()) {
      var name = script.name();
      if (patterns.stream()
          .anyMatch(p -> p.endsWith("*") ? name.startsWith(p.replace("*", "")) : name.equals(p))) {
        run(survey, name, "", route);
      }
    }
    return true;
  }

  private static boolean run(Survey survey, String name, String extra, Route route) {
    var path = route.resolve("package.json");
    var scripts = survey.document(path).get("scripts");
    if (!scripts.get(name).exists()) {
      return false;
    }
    for (var stage : List.of("pre" + name, name, "post" + name)) {
      var script = scripts.get(stage);
      var text = stage.equals(name) ? script.text() + " " + extra : script.text();
      var spot = new Spot(path, script.line());
      route
          .entering(path + stage)
          .ifPresent(inner -> survey.named(stage, () -> Shell.run(survey, text, "", spot, inner)));
    }
    return true;
  }
}
