package dev.surety.rules.ci;

import dev.surety.rules.ci.Tool.Purpose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Works out what one command runs, following it into the scripts and manifests that it calls.
final class Commands {
  private static final int MAX_TRAIL = 100;
  private static final Set<String> SHELLS = words("sh bash zsh dash source .");
  private static final Set<String> WRAPPERS =
      words(
          "env sudo time timeout exec command nice retry xargs xvfb-run npx bunx pnpx uvx uv pipx"
              + " poetry pipenv pdm hatch rye conda pixi bundle python pypy py coverage nyc c8"
              + " cross-env dotenv docker podman docker-compose nix rustup corepack");
  private static final Set<String> READERS =
      words("npm yarn pnpm bun make tox mvn mvnw gradle gradlew poe task run-s run-p npm-run-all");
  private static final Set<String> RUNNERS =
      words(
          "just task poe nox rake invoke mage turbo nx lerna gulp grunt node ruby python pypy py"
              + " perl pwsh tsx ts-node composer ant sbt bazel docker docker-compose hatch pdm pixi"
              + " concurrently mise earthly dagger");
  private static final Set<String> INTERPRETERS = words("python pypy py node ruby perl");
  private static final Set<String> CHORES =
      words(
          "echo printf true false : exit return cd pushd popd set export ls cat cp mv rm mkdir"
              + " touch chmod sleep tee pwd env [ [[ test then else elif do ;; trap wait which"
              + " curl wget git tar pip apt apt-get apk brew gem local shift sed head tail break continue"
              + " date uname hostname whoami id find du df printenv");
  private static final Set<String> INSTALLS =
      words("install add sync lock pip venv pull push login upload publish");
  private static final Set<String> TAKES_A_NAME =
      words("--with --group --only-group --extra --from -p --package --name -e");

  private Commands() {}

  static void run(Survey survey, List<String> line, Spot spot, Route outer) {
    var words = line.stream().dropWhile(word -> word.matches("(?s)\\w+=.*")).toList();
    if (words.isEmpty() || outer.trail().size() > MAX_TRAIL || !survey.spend()) {
      return;
    }
    var route = outer.via(spot);
    for (var assignment : line.subList(0, line.size() - words.size())) {
      var parts = assignment.split("=", 2);
      route = route.with(Map.of(parts[0], parts[1]));
    }
    var program = program(words.getFirst());
    // Rake's default task runs the tests, by convention.
    var arguments =
        program.equals("rake") && words.size() == 1
            ? List.of("test")
            : words.subList(1, words.size());
    if (known(survey, program, arguments, spot, route)
        || followed(survey, program, words, spot, route)
        || unwrapped(survey, program, arguments, spot, route)
        || (CHORES.contains(program) && !words.getFirst().startsWith("."))) {
      return;
    }
    unread(survey, words, spot, route);
  }

  /// A command's name without its folder, version or Windows extension.
  static String program(String word) {
    return word.substring(word.lastIndexOf('/') + 1)
        .replaceFirst("(?<=.)@.*|\\.(exe|cmd|bat)$|(?<=^python|^pypy|^pip)[\\d.]+$", "");
  }

  /// Records a command that cannot be followed. Its name may still say that it is a check.
  static void unread(Survey survey, List<String> words, Spot spot, Route route) {
    var first = words.getFirst();
    var named = words.stream().filter(word -> !word.startsWith("-")).limit(3).toList();
    var name = String.join(" ", named);
    boolean opaque =
        first.matches("[^/].*/.*|\\$.*|.*\\.(sh|py)")
            || RUNNERS.contains(program(first))
            || READERS.contains(program(first))
            || (KnownTool.isProgram(program(first))
                && named.size() > 1
                && named.get(1).startsWith("$"));
    var purpose = opaque ? Tool.purposeOf(name).orElse(Purpose.OPAQUE) : Purpose.NONE;
    if (!first.startsWith("$#")
        && named.stream().noneMatch(INSTALLS::contains)
        && !words.contains("--version")
        && !(INTERPRETERS.contains(program(first))
            && !Collections.disjoint(words, List.of("-e", "-c")))) {
      boolean builds = purpose == Purpose.OPAQUE && named.contains("build");
      survey.add(Tool.of(name, builds ? Purpose.BUILD : purpose), words, spot, route);
    }
  }

  private static boolean known(
      Survey survey, String program, List<String> arguments, Spot spot, Route route) {
    var known = KnownTool.find(program, arguments);
    if (known.isPresent()) {
      var all = new ArrayList<>(arguments);
      if (program.equals("pytest")) {
        all.addAll(List.of(route.variables().getOrDefault("PYTEST_ADDOPTS", "").split(" ", -1)));
      }
      survey.add(known.get().tool(), arguments, spot, known.get().armed(all, spot, route));
      CoverageRun.add(survey, known.get().tool(), all, spot, route);
    }
    return known.isPresent();
  }

  private static boolean followed(
      Survey survey, String program, List<String> words, Spot spot, Route route) {
    var arguments = words.subList(1, words.size());
    return switch (program) {
      case "npm", "yarn", "pnpm", "bun" -> NpmScripts.call(survey, words, spot, route);
      case "run-s", "run-p", "npm-run-all" -> NpmScripts.callAll(survey, arguments, route);
      case "make", "gmake" -> Makefile.call(survey, arguments, spot, route);
      case "tox" -> PythonProject.callTox(survey, arguments, route);
      case "poe", "task", "pdm", "hatch" -> PythonProject.callTask(survey, arguments, route);
      case "mvn", "mvnw" -> Maven.call(survey, arguments, spot, route);
      case "gradle", "gradlew" -> Gradle.call(survey, arguments, spot, route);
      default ->
          SHELLS.contains(program)
              ? shell(survey, arguments, spot, route)
              : script(survey, words, "", route);
    };
  }

  private static boolean shell(Survey survey, List<String> arguments, Spot spot, Route route) {
    var options =
        arguments.stream()
            .takeWhile(word -> word.startsWith("-") || word.equals("pipefail"))
            .toList();
    var rest = arguments.subList(options.size(), arguments.size());
    if (rest.isEmpty()) {
      return true;
    }
    if (options.stream().anyMatch(option -> option.matches("-\\w*c\\w*"))) {
      route
          .entering(rest.getFirst())
          .ifPresent(in -> Shell.run(survey, rest.getFirst(), String.join(" ", options), spot, in));
    } else if (!script(survey, rest, String.join(" ", options), route)) {
      run(survey, rest, spot, route);
    }
    return true;
  }

  /// Runs a shell script of the repository, if `words` starts with one.
  static boolean script(Survey survey, List<String> words, String options, Route route) {
    var word = words.getFirst();
    if (!word.contains("/") && !word.endsWith(".sh")) {
      return false;
    }
    // A variable before a script's name is often the folder of the script that calls it.
    var caller = route.trail().isEmpty() ? "" : route.trail().getLast().path();
    var sibling =
        caller.substring(0, caller.lastIndexOf('/') + 1)
            + word.substring(word.lastIndexOf('/') + 1);
    var path = word.startsWith("$") && survey.has(sibling) ? sibling : route.resolve(word);
    var text = survey.text(path);
    var shebang = text.lines().findFirst().filter(line -> line.startsWith("#!")).orElse("");
    if (!survey.has(path) || !(path.endsWith(".sh") || shebang.matches(".*\\b(ba|z|da)?sh\\b.*"))) {
      return false;
    }
    // A script with no shebang and no known caller is sourced, under options that it does not show.
    var inherited = shebang.isEmpty() && caller.isEmpty() ? "-e" : shebang;
    var passed = words.subList(1, words.size());
    route
        .entering(path)
        .ifPresent(inner ->
            survey.named(
                program(path),
                () ->
                    Shell.run(
                        survey,
                        text,
                        options + " " + inherited,
                        new Spot(path, 1),
                        inner.withArguments(passed))));
    return true;
  }

  /// Finds the real command behind `uv run`, `npx`, `python -m` and the like.
  static boolean unwrapped(
      Survey survey, String program, List<String> arguments, Spot spot, Route route) {
    if (!WRAPPERS.contains(program)) {
      return false;
    }
    for (int i = 0; i < arguments.size(); i++) {
      var word = arguments.get(i);
      var inner = program(word);
      if (INSTALLS.contains(word)) {
        return true;
      }
      if (TAKES_A_NAME.contains(word)) {
        i++;
      } else if (KnownTool.isProgram(inner)
          || READERS.contains(inner)
          || WRAPPERS.contains(inner)
          || (SHELLS.contains(word) && !word.equals("."))
          || (word.matches("\\./.*\\w|.*\\.sh") && !program.startsWith("py"))) {
        var rest = arguments.subList(i, arguments.size());
        route.entering(inner + rest.size()).ifPresent(next -> run(survey, rest, spot, next));
        return true;
      }
    }
    return false;
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" ", -1));
  }
}
