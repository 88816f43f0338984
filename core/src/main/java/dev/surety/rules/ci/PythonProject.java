package dev.surety.rules.ci;

import dev.surety.rules.ci.Tool.Purpose;
import dev.surety.rules.structure.Node;
import java.util.List;
import java.util.stream.Stream;

/// tox environments, task runners' scripts and tool settings, in `pyproject.toml`, `tox.ini`,
/// `setup.cfg` and their like.
final class PythonProject {
  private record Environment(String name, Node settings, Node defaults, String path) {
    Node get(String key) {
      return settings.get(key).or(defaults.get(key));
    }
  }

  private PythonProject() {}

  static void read(Survey survey, String path) {
    var root = survey.document(path);
    environments(survey, path).forEach(env -> run(survey, env, Route.beside(path, env.name())));
    for (var task : tasks(root)) {
      if (Tool.purposeOf(task.name()).isPresent()) {
        run(survey, task, path, Route.beside(path, task.name()));
      }
    }
  }

  /// Settings that keep a tool from failing, however it is called. pytest needs no settings to run,
  /// so it is listed either way.
  static void readSettings(Survey survey, String path) {
    var root = survey.document(path);
    var spot = new Spot(path, 1);
    var route = Route.beside(path, "");
    var pytest = root.get("tool", "pytest", "ini_options").or(root.get("tool", "pytest"));
    var options = pytest.or(root.get("pytest")).or(root.get("tool:pytest")).get("addopts");
    var words = List.of(String.join(" ", options.texts()).split("\\s+", -1));
    var known = KnownTool.find("pytest", List.of()).orElseThrow();
    survey.add(known.tool(), spot, known.armed(words, spot.at(options), route));
    var mypy = root.get("tool", "mypy").or(root.get("mypy"));
    var ignore = mypy.get("ignore_errors");
    if (mypy.exists()) {
      survey.add(
          Tool.of("mypy", Purpose.TYPES),
          spot,
          route.ignoring(ignore.isTrue(), "`ignore_errors` is set for all code", spot.at(ignore)));
    }
  }

  static boolean callTox(Survey survey, List<String> arguments, Route route) {
    int option = arguments.indexOf("-e");
    var chosen =
        option >= 0 && option + 1 < arguments.size()
            ? arguments.get(option + 1)
            : route.variables().getOrDefault("TOXENV", "");
    for (var file : List.of("tox.ini", "setup.cfg", "pyproject.toml", "tox.toml")) {
      var all = environments(survey, route.resolve(file));
      if (all.isEmpty()) {
        continue;
      }
      var root = survey.document(route.resolve(file));
      var core = root.get("tox").or(root.get("tox:tox")).or(root.get("tool", "tox")).or(root);
      var listed = String.join(",", core.get("envlist").or(core.get("env_list")).texts());
      var names = List.of((chosen.isEmpty() ? listed : chosen).strip().split("[,\\s]+", -1));
      var named = all.stream().map(Environment::name).toList();
      for (var environment : all) {
        boolean isDefault = environment.settings().equals(environment.defaults());
        if (chosen.contains("$")
            || (isDefault ? !named.containsAll(names) : names.contains(environment.name()))) {
          run(
              survey,
              environment,
              route.skipping(
                  arguments.contains("--notest"),
                  "`--notest` runs nothing",
                  route.trail().getLast()));
        }
      }
      return true;
    }
    return false;
  }

  static boolean callTask(Survey survey, List<String> arguments, Route route) {
    var name = arguments.stream().filter(word -> !word.matches("run|-.*")).findFirst().orElse("");
    var path = route.resolve("pyproject.toml");
    var found =
        tasks(survey.document(path)).stream()
            .filter(task -> task.name().equals(name.substring(name.indexOf(':') + 1)))
            .toList();
    found.forEach(task -> run(survey, task, path, route));
    return !found.isEmpty();
  }

  private static List<Environment> environments(Survey survey, String path) {
    var root = survey.document(path);
    var tox = path.endsWith("tox.toml") ? root : root.get("tool", "tox");
    var defaults = root.get("testenv").or(tox.get("env_run_base"));
    var sections = root.children().stream().filter(node -> node.name().startsWith("testenv:"));
    return Stream.of(Stream.of(defaults), sections, tox.get("env").children().stream())
        .flatMap(nodes -> nodes)
        .filter(Node::exists)
        .map(node -> new Environment(node.name().replace("testenv:", ""), node, defaults, path))
        .toList();
  }

  private static void run(Survey survey, Environment environment, Route outer) {
    var commands = environment.get("commands");
    var spot = new Spot(environment.path(), commands.line());
    var outcome = environment.get("ignore_outcome");
    survey.job(outer);
    var route = outer.ignoring(outcome.isTrue(), "`ignore_outcome` is set", spot.at(outcome));
    var lines =
        commands.children().isEmpty()
            ? commands.text().replace("\\\n", " ").lines().toList()
            : commands.children().stream().map(line -> String.join(" ", line.texts())).toList();
    for (int i = 0; i < lines.size(); i++) {
      var line = lines.get(i).replaceFirst("^[\\w,!-]+: ", "").replace("{envpython}", "python");
      line(survey, line, spot.down(commands.children().isEmpty() ? i : 0), route);
    }
  }

  private static List<Node> tasks(Node root) {
    var tool = root.get("tool");
    var hatch = tool.get("hatch", "envs").children().stream().map(env -> env.get("scripts"));
    return Stream.concat(
            Stream.of(
                tool.get("poe", "tasks"), tool.get("taskipy", "tasks"), tool.get("pdm", "scripts")),
            hatch)
        .flatMap(table -> table.children().stream())
        .toList();
  }

  private static void run(Survey survey, Node task, String path, Route outer) {
    var body =
        Stream.of("cmd", "shell", "sequence", "composite").map(task::get).filter(Node::exists);
    var lines = body.findFirst().orElse(task).scalars();
    var ignore = task.get("ignore_fail");
    var spot = new Spot(path, task.line());
    var entered =
        outer
            .ignoring(ignore.isTrue(), "`ignore_fail` is set", spot.at(ignore))
            .entering(path + task.name());
    for (var line : entered.isPresent() ? lines : List.<Node>of()) {
      if (line.text().equals(task.name())
          || !callTask(survey, List.of(line.text()), entered.get())) {
        line(survey, line.text(), spot.at(line), entered.get());
      }
    }
  }

  private static void line(Survey survey, String line, Spot spot, Route route) {
    boolean dashed = line.startsWith("-");
    Shell.run(
        survey,
        dashed ? line.substring(1) : line,
        "",
        spot,
        route.ignoring(dashed, "a leading `-` discards its result", spot));
  }
}
