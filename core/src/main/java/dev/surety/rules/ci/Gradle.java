package dev.surety.rules.ci;

import dev.surety.rules.ci.Tool.Purpose;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// The checks of a Gradle build, and the statements that switch them off.
final class Gradle {
  private record Task(String name, Purpose purpose, Pattern mention) {
    Task(String name, Purpose purpose, String mention) {
      this(name, purpose, Pattern.compile(mention));
    }

    Tool tool() {
      return new Tool("gradle " + name, purpose, Maven.JVM);
    }
  }

  private static final List<Task> TASKS =
      List.of(
          new Task("coverage verification", Purpose.COVERAGE, "CoverageVerification"),
          new Task("checkstyle", Purpose.LINT, "[cC]heckstyle"),
          new Task("pmd", Purpose.LINT, "\\b[pP]md"),
          new Task("spotbugs", Purpose.LINT, "[sS]pot[bB]ugs"),
          new Task("detekt", Purpose.LINT, "[dD]etekt"),
          new Task("ktlint", Purpose.FORMAT, "ktlint(?!Format)"),
          new Task("spotless", Purpose.FORMAT, "spotless(?!Apply)"),
          new Task("lint", Purpose.LINT, "\\blint|com\\.android\\."),
          new Task(
              "test", Purpose.TEST, "\\b(test|check|Test|(?!compile|process)[a-z]\\w*Test)\\b"));
  private static final Pattern TOLERANT =
      Pattern.compile("(?i)(ignoreFailures[\\s=(]*+(\\.set\\()?true|abortOnError[\\s=(]*+false)");
  private static final Pattern DISABLED =
      Pattern.compile(
          "(\\b(enabled|isEnabled|setEnabled|enforceCheck|isEnforceCheck)[\\s=(]*+false"
              + "|onlyIf\\S*+ (\\w+ -> )?false$|\\bdryRun[\\s=(]*+(\\.set\\()?true|excludedTaskNames)");
  private static final Pattern ELSEWHERE =
      Pattern.compile(
          "(?i)report|\\b(html|\\w*xml|csv|testLogging|jacoco|rule|if|else|develocity)\\b");
  private static final Pattern VERIFIES =
      Pattern.compile("(?m)^[^/\\n]{0,200}(dependsOn|finalizedBy).{0,200}CoverageVerification");

  private Gradle() {}

  static void read(Survey survey, String path) {
    var file = new Spot(path, 1);
    var routes = new LinkedHashMap<Tool, Route>();
    routes.put(TASKS.getLast().tool(), Route.beside(path, ""));
    for (var statement : Statement.parse(survey.text(path))) {
      var text = statement.inFull();
      var tool = declared(statement).or(() -> task(text).map(Task::tool));
      if (tool.isEmpty() || ELSEWHERE.matcher(text).find()) {
        continue;
      }
      var spot = file.down(statement.line() - 1);
      var reason = "the script sets `" + statement.text() + "`";
      routes.put(
          tool.get(),
          routes
              .getOrDefault(tool.get(), Route.beside(path, "").via(spot))
              .ignoring(TOLERANT.matcher(text).find(), reason, spot)
              .skipping(DISABLED.matcher(text).find(), reason, spot));
    }
    // Unlike the other tasks, JaCoCo's verification runs only if the script asks for it.
    boolean verifies = VERIFIES.matcher(survey.text(path)).find();
    routes.forEach((tool, route) -> {
      var spot = route.trail().isEmpty() ? file : route.trail().getFirst();
      boolean idle = tool.purpose() == Purpose.COVERAGE && !verifies;
      survey.add(tool, spot, route.skipping(idle, "no task depends on it", spot));
    });
  }

  private static Optional<Task> task(String text) {
    return TASKS.stream().filter(known -> known.mention().matcher(text).find()).findFirst();
  }

  /// The task that the script itself declares around a statement.
  private static Optional<Tool> declared(Statement statement) {
    return statement.blocks().stream()
        .filter(header -> header.matches("task\\s.*|.*\\b(register|create)\\w*\\b.*"))
        .findFirst()
        .map(header -> {
          var name =
              header.replaceAll(
                  "\\b(tasks?|register(ing)?|create|val|by|type|Test|class)\\b|\\W", "");
          var purpose = header.matches(".*\\bTest\\b.*") ? Purpose.TEST : Purpose.NONE;
          return new Tool("gradle " + name, purpose, Maven.JVM);
        });
  }

  static boolean call(Survey survey, List<String> arguments, Spot spot, Route outer) {
    var goals = new ArrayList<String>();
    var excluded = new ArrayList<String>();
    var previous = "";
    for (var word : arguments) {
      var task = word.substring(Math.max(word.lastIndexOf(':'), word.indexOf('=')) + 1);
      if (previous.matches("-x|--exclude-task") || word.startsWith("--exclude-task=")) {
        excluded.add(task);
      } else if (!word.startsWith("-") && !previous.matches("--tests|-p")) {
        goals.add(task.matches("build|check") ? "test" : task);
      }
      previous = word;
    }
    boolean dry = arguments.stream().anyMatch(word -> word.matches("-m|--(test-)?dry-run"));
    for (var goal : goals) {
      var task = task(goal);
      var route = outer.skipping(dry, "a dry run runs nothing", spot);
      if (excluded.contains(goal) || (excluded.contains("check") && !arguments.contains(goal))) {
        route = route.past(Obstacle.always(Obstacle.Kind.DISARMED, "`-x` excludes it", spot));
      }
      var tool = task.map(Task::tool).orElse(Tool.of("gradle " + goal, Purpose.NONE));
      boolean isCustom = tool.purpose() == Purpose.TEST && !goal.equals("test");
      survey.add(
          isCustom ? new Tool("gradle " + goal, Purpose.TEST, Maven.JVM) : tool, spot, route);
    }
    return true;
  }
}
