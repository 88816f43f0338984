package dev.surety.rules.ci;

import dev.surety.rules.ci.Condition.Truth;
import dev.surety.rules.ci.Tool.Purpose;
import dev.surety.rules.structure.Node;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/// GitHub workflows, with the local reusable workflows and composite actions that they use.
final class GitHubActions {
  static final String FOLDER = ".github/workflows";

  private static final Pattern CHECKING_ACTION =
      Pattern.compile(
          "(?i)lint|ruff|black|clippy|pre-commit|prek|shellcheck|mypy|pyright|typos|codespell|rubocop|cypress");

  private final Survey survey;
  private final Spot file;
  private final Node workflow;

  private GitHubActions(Survey survey, String path) {
    this.survey = survey;
    file = new Spot(path, 1);
    workflow = survey.document(path);
  }

  static void read(Survey survey) {
    for (var name : survey.tree().list(FOLDER).keySet()) {
      if (name.endsWith(".yml") || name.endsWith(".yaml")) {
        var reader = new GitHubActions(survey, FOLDER + "/" + name);
        for (var job : reader.workflow.get("jobs").children()) {
          var route = Route.from(reader.file.path(), job.name());
          reader.job(job, GitHubTriggers.apply(reader.workflow.get("on"), reader.file, route));
        }
      }
    }
  }

  /// The jobs that must finish before `job` starts, at any distance.
  static Set<String> needs(Node jobs, Node job) {
    var found = new LinkedHashSet<String>();
    var pending = new ArrayDeque<>(job.get("needs").texts());
    while (!pending.isEmpty()) {
      var name = pending.remove();
      if (found.add(name)) {
        pending.addAll(jobs.get(name).get("needs").texts());
      }
    }
    return found;
  }

  static boolean runsRegardless(Node job) {
    return job.get("if").text().matches("(?s).*(always|cancelled|failure)\\(\\).*");
  }

  private void job(Node job, Route outer) {
    var matrix = job.get("strategy", "matrix");
    var route = outer.with("", workflow.get("env")).with("", job.get("env"));
    route = route.on(String.join(" ", job.get("runs-on").texts()));
    route = tolerated(job, matrix, conditioned(job, matrix, route));
    var jobs = workflow.get("jobs");
    boolean waits =
        !runsRegardless(job)
            && needs(jobs, job).stream().noneMatch(name -> runsRegardless(jobs.get(name)));
    for (var name : waits ? needs(jobs, job) : Set.<String>of()) {
      var condition = jobs.get(name).get("if");
      var unmet = unmet(condition, Node.MISSING, route);
      route =
          route.past(
              Obstacle.unmet(
                  unmet, "it needs `" + name + "`, which is skipped", file.at(condition)));
    }
    var uses = job.get("uses");
    if (uses.text().startsWith("./")) {
      var called = new GitHubActions(survey, uses.text().substring(2));
      route
          .via(file.at(uses))
          .with("inputs.", called.workflow.get("on", "workflow_call", "inputs"))
          .with("inputs.", job.get("with"))
          .entering(uses.text())
          .ifPresent(inner ->
              called.workflow.get("jobs").children().forEach(each -> called.job(each, inner)));
    } else if (uses.exists()) {
      survey.add(Tool.of(action(uses), Purpose.OTHER), file.at(uses), route);
    }
    var defaults = job.get("defaults", "run").or(workflow.get("defaults", "run"));
    for (var step : job.get("steps").children()) {
      step(step, defaults, matrix, route);
    }
  }

  private void step(Node step, Node defaults, Node matrix, Route outer) {
    if (!survey.spend()) {
      return;
    }
    var route = conditioned(step, matrix, outer.with("", step.get("env")));
    // A later step may look at this one's outcome and fail in its place.
    var id = step.get("id");
    var judged =
        id.exists() && failsOn("steps." + id.text() + ".outcome")
            ? route
            : tolerated(step, matrix, route);
    var run = step.get("run");
    if (run.exists()) {
      var folder = step.get("working-directory").or(defaults.get("working-directory")).text();
      var shell = step.get("shell").or(defaults.get("shell")).text();
      // PowerShell, the default on Windows, keeps a command's status through a pipe.
      boolean pipesFail =
          shell.matches("bash|pwsh|powershell")
              || (shell.isEmpty() && route.platform().contains("windows"));
      var options = pipesFail ? "-e -o pipefail" : shell.contains("{0}") ? shell : "-e";
      survey.named(
          step.get("name").text(),
          () ->
              variants(run, matrix, judged)
                  .forEach(variant ->
                      Shell.run(
                          survey,
                          List.of(Shell.Part.of(run, file.path())),
                          options,
                          variant.in(folder))));
    } else {
      uses(step, judged);
    }
  }

  private boolean failsOn(String outcome) {
    return workflow
        .descendants()
        .anyMatch(node ->
            (node.get("if").text() + node.get("run").text()).contains(outcome)
                && node.get("run").text().matches("(?s).*(exit [1-9]|\\bfalse\\b|\\btest\\b).*"));
  }

  /// One route for each value of the matrix key that the script uses first.
  private static List<Route> variants(Node run, Node matrix, Route route) {
    var key = Pattern.compile("matrix\\.([\\w-]+)").matcher(run.text());
    var values = key.find() ? values(matrix, key.group(1)) : List.<String>of();
    return values.isEmpty()
        ? List.of(route)
        : values.stream().map(value -> route.with(Map.of(key.group(), value))).toList();
  }

  private void uses(Node step, Route route) {
    var uses = step.get("uses");
    var name = action(uses);
    var spot = file.at(uses);
    if (name.startsWith("./")) {
      var path = route.atRoot().resolve(name + "/action.yml");
      var action =
          new GitHubActions(survey, survey.has(path) ? path : path.replace(".yml", ".yaml"));
      var steps = action.workflow.get("runs", "steps");
      if (!steps.exists()) {
        survey.opaque(name, spot, route);
      }
      route
          .via(spot)
          .with("inputs.", action.workflow.get("inputs"))
          .with("inputs.", step.get("with"))
          .entering(name)
          .ifPresent(inner ->
              steps
                  .children()
                  .forEach(each -> action.step(each, Node.MISSING, Node.MISSING, inner)));
      return;
    }
    var with = step.get("with");
    var script =
        with.get("command").or(with.get("run")).or(with.get("script")).or(with.get("arguments"));
    var prefix = name.endsWith("/cargo") ? "cargo " : name.contains("gradle") ? "gradle " : "";
    if (script.exists() && !name.endsWith("github-script")) {
      var text = prefix + script.text() + " " + with.get("args").text();
      Shell.run(survey, text, "-e", file.at(script), route);
    } else if (CHECKING_ACTION.matcher(name).find() && !name.contains("setup")) {
      survey.add(Tool.of(name, Purpose.LINT), spot, route);
    } else if (name.matches(".*(codeql-action/analyze|audit-check|dependency-review).*")) {
      survey.add(Tool.of(name, Purpose.AUDIT), spot, route);
    } else if (Tool.purposeOf(name).isPresent()) {
      survey.add(Tool.of(name, Purpose.OPAQUE), spot, route);
    }
  }

  /// Applies the `if` of a job or step.
  private Route conditioned(Node node, Node matrix, Route outer) {
    var route = outer;
    var condition = node.get("if");
    if (condition.exists()) {
      var reason = "`if: " + condition.text().strip() + "` is false";
      route =
          route.past(Obstacle.unmet(unmet(condition, matrix, route), reason, file.at(condition)));
      if (truth(condition, matrix, route, Occasion.PULL_REQUEST) == Truth.MAYBE
          && !condition.text().contains("matrix.")) {
        route = route.past(Obstacle.conditional(condition.text(), file.at(condition)));
      }
    }
    return route;
  }

  private Route tolerated(Node node, Node matrix, Route route) {
    var tolerance = node.get("continue-on-error");
    var tolerated =
        Occasion.where(occasion ->
            tolerance.exists() && truth(tolerance, matrix, route, occasion) == Truth.YES);
    return route.past(
        new Obstacle(
            Obstacle.Kind.FAILURE_IGNORED,
            tolerated,
            "`continue-on-error` is set",
            file.at(tolerance)));
  }

  private static Set<Occasion> unmet(Node condition, Node matrix, Route route) {
    return Occasion.where(
        occasion -> condition.exists() && truth(condition, matrix, route, occasion) == Truth.NO);
  }

  private static Truth truth(Node condition, Node matrix, Route route, Occasion occasion) {
    return Condition.evaluate(
        condition.text(),
        name -> {
          var value = route.variables().get(name.replaceFirst("^env\\.", ""));
          if (value != null) {
            return value.contains("${{") ? List.of() : List.of(value);
          }
          return name.startsWith("matrix.")
              ? values(matrix, name.substring("matrix.".length()))
              : GitHubTriggers.context(name, occasion);
        });
  }

  /// The values that a matrix key takes; a leg without the key has the empty value.
  private static List<String> values(Node matrix, String key) {
    var values = new LinkedHashSet<>(matrix.get(key).texts());
    var extra = matrix.get("include");
    if (values.isEmpty()
        && matrix.children().stream().anyMatch(axis -> !axis.name().matches("(in|ex)clude"))) {
      values.add("");
    }
    boolean isAxis = matrix.get(key).exists();
    extra.children().stream()
        .map(leg -> leg.get(key))
        .filter(value -> value.exists() || !isAxis)
        .forEach(value -> values.add(value.text()));
    boolean computed =
        !extra.text().isEmpty()
            || key.contains(".")
            || values.stream().anyMatch(value -> value.contains("${{"));
    return computed ? List.of() : List.copyOf(values);
  }

  private static String action(Node uses) {
    return uses.text().replaceFirst("@.*", "");
  }
}
