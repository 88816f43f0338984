package dev.surety.rules.ci;

import dev.surety.rules.ci.Condition.Truth;
import dev.surety.rules.ci.GitLabCi.Setting;
import dev.surety.rules.structure.Node;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// When a GitLab job runs, and whether it may fail: `rules`, `only`, `except`, `when` and
/// `allow_failure`.
record GitLabRules(List<Setting> workflow, List<Setting> rules, Function<String, Setting> job) {
  private enum Pipeline {
    MERGE_REQUEST("merge_request_event", ""),
    BRANCH("push", "topic"),
    MAIN("push", "main");

    private final String source;
    private final String branch;

    Pipeline(String source, String branch) {
      this.source = source;
      this.branch = branch;
    }

    List<String> variable(String name) {
      var names = this == MAIN ? List.of("main", "master", "develop") : List.of("topic");
      return switch (name) {
        case "CI_PIPELINE_SOURCE" -> List.of(source);
        case "CI_COMMIT_BRANCH" -> branch.isEmpty() ? List.of("") : names;
        case "CI_COMMIT_REF_NAME", "CI_COMMIT_REF_SLUG" -> names;
        case "CI_DEFAULT_BRANCH" -> List.of("main");
        case "CI_COMMIT_TAG" -> List.of("");
        case "CI_MERGE_REQUEST_IID", "CI_MERGE_REQUEST_ID", "CI_OPEN_MERGE_REQUESTS" ->
            List.of(this == MERGE_REQUEST ? "1" : "");
        default -> List.of();
      };
    }
  }

  /// A branch's pipeline guards its merge request as well as the request's own does.
  Route apply(Route outer) {
    var onRequest = obstacle(Pipeline.MERGE_REQUEST, outer);
    var onBranch = obstacle(Pipeline.BRANCH, outer);
    var onMain = obstacle(Pipeline.MAIN, outer);
    var route = outer;
    if (onRequest.isPresent() && onBranch.isPresent()) {
      var cause =
          onRequest.get().kind() == Obstacle.Kind.NOT_TRIGGERED ? onBranch.get() : onRequest.get();
      var lost = Occasion.where(occasion -> occasion != Occasion.MAIN_PUSH || onMain.isPresent());
      route = route.past(new Obstacle(cause.kind(), lost, cause.reason(), cause.spot()));
    }
    var open =
        rules.stream()
            .filter(rule -> !rule.node().get("when").text().equals("never"))
            .filter(rule ->
                truth(rule.node(), Pipeline.MERGE_REQUEST, outer) != Truth.NO
                    || truth(rule.node(), Pipeline.BRANCH, outer) != Truth.NO)
            .toList();
    var limits = open.isEmpty() ? List.of(job.apply("only")) : open;
    var changes = limits.stream().map(rule -> rule.node().get("changes")).toList();
    if (changes.stream().allMatch(Node::exists)) {
      var patterns =
          changes.stream()
              .flatMap(node -> node.get("paths").or(node).texts().stream())
              .map(outer::expand);
      route =
          route.filtered(
              new PathFilter(
                  patterns.toList(), false, limits.getFirst().spot().at(changes.getFirst())));
    } else if (!open.isEmpty() && open.stream().allMatch(rule -> isUncertain(rule.node(), outer))) {
      route =
          route.past(
              Obstacle.conditional(
                  open.getFirst().node().get("if").text(), open.getFirst().spot()));
    }
    return route;
  }

  private static boolean isUncertain(Node rule, Route route) {
    return rule.get("if").exists()
        && Arrays.stream(Pipeline.values())
            .noneMatch(pipeline -> truth(rule, pipeline, route) == Truth.YES);
  }

  private Optional<Obstacle> obstacle(Pipeline pipeline, Route route) {
    var refused =
        workflow.isEmpty()
            ? Optional.<Obstacle>empty()
            : firstMatch(workflow, pipeline, route, _ -> new Setting(Node.MISSING, ""));
    if (refused.isPresent()) {
      return refused;
    }
    if (!rules.isEmpty()) {
      return firstMatch(rules, pipeline, route, job);
    }
    var only = job.apply("only");
    var except = job.apply("except");
    boolean byDefault = pipeline != Pipeline.MERGE_REQUEST || !workflow.isEmpty();
    if (!(refs(only).isEmpty() ? byDefault : lists(only, pipeline))) {
      return untriggered("`only` leaves them out", only);
    }
    return lists(except, pipeline) ? untriggered("`except` leaves them out", except) : outcome(job);
  }

  /// The first rule that matches decides. One that may match counts when it lets the job block.
  private static Optional<Obstacle> firstMatch(
      List<Setting> rules, Pipeline pipeline, Route route, Function<String, Setting> job) {
    var fallback = untriggered("no rule admits them", rules.getFirst());
    for (var rule : rules) {
      var truth = truth(rule.node(), pipeline, route);
      if (truth != Truth.NO) {
        var outcome =
            outcome(key ->
                rule.node().get(key).exists()
                    ? new Setting(rule.node().get(key), rule.path())
                    : job.apply(key));
        if (outcome.isEmpty() || truth == Truth.YES) {
          return outcome;
        }
        fallback = outcome;
      }
    }
    return fallback;
  }

  private static Optional<Obstacle> outcome(Function<String, Setting> key) {
    var when = key.apply("when");
    var allowed = key.apply("allow_failure");
    // A manual job that may not fail holds the pipeline until someone runs it.
    boolean holds = when.node().text().equals("manual") && allowed.node().text().equals("false");
    if (!holds && List.of("never", "manual", "on_failure").contains(when.node().text())) {
      return Optional.of(
          Obstacle.always(
              Obstacle.Kind.SWITCHED_OFF,
              "it has `when: " + when.node().text() + "`",
              when.spot()));
    }
    return allowed.node().text().matches("(?i)true|yes|on")
            || allowed.node().get("exit_codes").texts().contains("1")
        ? Optional.of(
            Obstacle.always(
                Obstacle.Kind.FAILURE_IGNORED, "`allow_failure` is set", allowed.spot()))
        : Optional.empty();
  }

  private static Truth truth(Node rule, Pipeline pipeline, Route route) {
    var truth =
        rule.get("if").exists()
            ? Condition.evaluate(
                rule.get("if").text(),
                token -> {
                  var value = route.variables().get(token.replace("$", ""));
                  return value == null || value.contains("$")
                      ? pipeline.variable(token.replace("$", ""))
                      : List.of(value);
                })
            : Truth.YES;
    return truth == Truth.YES && (rule.get("changes").exists() || rule.get("exists").exists())
        ? Truth.MAYBE
        : truth;
  }

  private static List<String> refs(Setting setting) {
    return (setting.node().isTable() ? setting.node().get("refs") : setting.node()).texts();
  }

  private static boolean lists(Setting setting, Pipeline pipeline) {
    return refs(setting).stream()
        .anyMatch(ref ->
            pipeline == Pipeline.MERGE_REQUEST
                ? ref.equals("merge_requests")
                : ref.matches("branches|pushes|/\\^?\\.[*+]\\$?/")
                    || (pipeline == Pipeline.MAIN && ref.matches("main|master|develop")));
  }

  private static Optional<Obstacle> untriggered(String reason, Setting setting) {
    return Optional.of(Obstacle.always(Obstacle.Kind.NOT_TRIGGERED, reason, setting.spot()));
  }
}
