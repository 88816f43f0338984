package dev.surety.rules.ci;

import dev.surety.git.FileChange;
import dev.surety.rules.Change;
import dev.surety.rules.ci.Tool.Purpose;
import dev.surety.rules.structure.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Every check that a change takes the force from: in the pipelines, and in the manifests that
/// people and other CI systems run directly.
record Losses(List<Loss> all) {
  private static final Pattern VERSION =
      Pattern.compile("(?<=\\w)@[\\w.-]++( #.*)?|(?<!\\d)\\d++(\\.\\d++)++[\\w-]*+");

  static List<Loss> in(Change change) {
    return change.reading(Losses.class, Losses::read).all();
  }

  private static Losses read(Change change) {
    var files = BuildFile.in(change).stream().filter(Losses::mayMatter).toList();
    if (files.isEmpty() || change.base().isEmpty()) {
      return new Losses(List.of());
    }
    var documents = new HashMap<String, Optional<Node>>();
    Function<Consumer<Survey>, List<Survey>> surveys =
        reader -> {
          var both =
              List.of(
                  new Survey(change.before(), documents), new Survey(change.after(), documents));
          both.forEach(reader);
          return both;
        };
    var pipelines = surveys.apply(Losses::readPipelines);
    var losses = new ArrayList<>(Comparison.losses(pipelines.getFirst(), pipelines.getLast()));
    var paths =
        files.stream().flatMap(file -> Stream.of(file.oldPath(), file.path())).distinct().toList();
    var gate = pipelines.getLast();
    losses.addAll(
        local(
            surveys.apply(survey ->
                paths.forEach(
                    path -> readManifest(survey, path, name -> Tool.purposeOf(name).isPresent()))),
            gate,
            _ -> true));
    // `npm test` and `make check` must go on running the tests, even if another script still does.
    for (var entry : List.of("test", "check")) {
      losses.addAll(
          local(
              surveys.apply(
                  survey -> paths.forEach(path -> readScripts(survey, path, entry::equals))),
              gate,
              loss -> loss.check().tool().purpose() == Purpose.TEST));
    }
    var python =
        paths.stream().filter(path -> BuildFile.of(path).orElse(null) == BuildFile.PYTHON).toList();
    losses.addAll(
        local(
            surveys.apply(
                survey -> python.forEach(path -> PythonProject.readSettings(survey, path))),
            gate,
            loss -> loss.obstacle().isPresent()));
    return new Losses(losses);
  }

  /// Most edits of these files only raise a version.
  static boolean mayMatter(FileChange file) {
    return file.isRenamed()
        || file.isAdded()
        || file.hunks().stream()
            .anyMatch(hunk -> !unversioned(hunk.removed()).equals(unversioned(hunk.added())));
  }

  private static String unversioned(List<String> lines) {
    return VERSION.matcher(String.join("\n", lines)).replaceAll("0.0");
  }

  private static void readPipelines(Survey survey) {
    GitHubActions.read(survey);
    GitLabCi.read(survey);
    OtherPipelines.read(survey);
  }

  private static void readManifest(Survey survey, String path, Predicate<String> wanted) {
    readScripts(survey, path, wanted);
    switch (BuildFile.of(path).orElse(BuildFile.YAML)) {
      case PYTHON -> PythonProject.read(survey, path);
      case MAVEN -> {
        var pom = path.replace(".mvn/maven.config", "pom.xml");
        if (survey.has(pom)) {
          Maven.read(survey, pom);
        }
      }
      case GRADLE -> {
        if (survey.has(path)) {
          Gradle.read(survey, path);
        }
      }
      case SCRIPT -> {
        if (survey.has(path) && (wanted.test(Commands.program(path)) || path.startsWith(".ci/"))) {
          var route = Route.from(path, path);
          survey.job(route);
          Commands.script(survey, List.of("./" + path), "", route);
        }
      }
      case PACKAGE_JSON, MAKEFILE, YAML, COVERAGE_SETTINGS -> {}
    }
  }

  private static void readScripts(Survey survey, String path, Predicate<String> wanted) {
    if (path.endsWith("package.json")) {
      NpmScripts.read(survey, path, wanted);
    } else if (BuildFile.of(path).orElse(null) == BuildFile.MAKEFILE) {
      Makefile.read(survey, path, wanted);
    }
  }

  /// Manifests hold much that no gate runs, so less is certain of a check that leaves one.
  private static List<Loss> local(List<Survey> surveys, Survey gate, Predicate<Loss> wanted) {
    var after = surveys.getLast();
    var losses = new ArrayList<Loss>();
    for (var loss : Comparison.losses(surveys.getFirst(), after).stream().filter(wanted).toList()) {
      var check = loss.check();
      var route = check.route();
      boolean gated =
          gate.checks().stream()
              .anyMatch(other -> other.guards().isPresent() && other.includes(check));
      if (loss.obstacle().isPresent()) {
        boolean calledByCi = gated && check.tool().purpose() == Purpose.COVERAGE;
        losses.add(calledByCi ? loss.doubted("The pipeline still runs it.") : loss);
      } else if (!gated && after.has(route.file())) {
        boolean hollowed =
            after.checks().stream()
                .anyMatch(other ->
                    other.route().job().equals(route.job())
                        && other.route().file().equals(route.file()));
        boolean lastTests =
            route.job().equals("test") && !after.text(route.file()).contains(check.tool().name());
        // One Gradle script may configure a task that another one adds.
        boolean onlySettings =
            check.tool().name().startsWith("gradle ")
                && !check
                    .spot()
                    .quote(surveys.getFirst().tree())
                    .matches(".*\\b(id|apply|alias)\\b.*|\\s*\\w+\\s*");
        if ((hollowed || lastTests) && !onlySettings) {
          losses.add(loss);
        }
      }
    }
    return losses;
  }
}
