package dev.surety.forge;

import dev.surety.base.Host;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/// Turns a commit's check runs, statuses and suites into the checks that count.
final class GitHubChecks {
  private static final Pattern APP_AVATAR = Pattern.compile("/in/(\\d+)(?:\\?|$)");

  /// The attempts of one job. `workflow` is empty for a check from outside Actions.
  private record Job(String app, String workflow, String event, String name) {}

  private final List<JsonNode> contexts;
  private final List<JsonNode> suites;
  private final Optional<Job> own;

  GitHubChecks(List<JsonNode> contexts, List<JsonNode> suites, Host host) {
    this.contexts = contexts;
    this.suites = suites;
    own =
        host.variable("GITHUB_RUN_ID")
            .flatMap(run -> ownJob(contexts, run, host.variable("GITHUB_JOB").orElse("")));
  }

  static String name(JsonNode context) {
    return context.path(context.has("context") ? "context" : "name").asString("");
  }

  /// An attempt is dropped only when it has finished and a later run of its workflow, for the same
  /// event, replaced it. Start times cannot order attempts, since a queued one has none.
  List<Check> current(List<Requirement> required) {
    var newest = new HashMap<Job, Long>();
    contexts.forEach(
        context -> newest.merge(job(context), runNumber(context.path("checkSuite")), Math::max));
    suites.forEach(suite -> newest.merge(workflow(suite), runNumber(suite), Math::max));
    var checks = new ArrayList<Check>();
    for (var context : contexts) {
      var job = job(context);
      var check =
          Check.of(
                  job.name(),
                  context.has("context") ? context.path("state").asString("") : outcome(context))
              .from(job.app());
      if (own.filter(
              self -> self.workflow().equals(job.workflow()) && self.name().equals(job.name()))
          .isPresent()) {
        checks.add(check.as(Check.Standing.OWN_JOB));
      } else if (check.state() == Check.State.RUNNING
          || runNumber(context.path("checkSuite")) >= newest.getOrDefault(job, 0L)) {
        checks.add(check);
      }
    }
    for (var suite : suites) {
      // Installed apps leave empty suites queued for good, so only workflows are read.
      if (suite.path("workflowRun").isObject()
          && runNumber(suite) >= newest.getOrDefault(workflow(suite), 0L)) {
        workflowCheck(suite, required).ifPresent(checks::add);
      }
    }
    return checks;
  }

  /// A workflow stands for itself when a ruleset requires its file, or when it has no job to show
  /// that it is queued, awaits approval or failed to start.
  private Optional<Check> workflowCheck(JsonNode suite, List<Requirement> required) {
    var file = suite.at("/workflowRun/file/path").asString("");
    boolean ours =
        own.filter(self -> self.workflow().equals(workflow(suite).workflow())).isPresent();
    if (required.contains(Requirement.named(file))) {
      return Optional.of(
          Check.of(file, outcome(suite))
              .as(ours ? Check.Standing.OWN_JOB : Check.Standing.ORDINARY));
    }
    var check = Check.of(suite.at("/workflowRun/workflow/name").asString(file), outcome(suite));
    boolean empty = suite.at("/checkRuns/totalCount").asInt(0) == 0;
    return empty && check.state() != Check.State.SUCCESS ? Optional.of(check) : Optional.empty();
  }

  /// `GITHUB_JOB` is the job's key, which is also its name unless the workflow gives it another.
  private static Optional<Job> ownJob(List<JsonNode> contexts, String runId, String key) {
    var running =
        contexts.stream()
            .filter(context ->
                context.at("/checkSuite/workflowRun/databaseId").asString("").equals(runId))
            .filter(context -> context.path("status").asString("").equals("IN_PROGRESS"))
            .map(GitHubChecks::job)
            .toList();
    return running.size() == 1
        ? Optional.of(running.getFirst())
        : running.stream().filter(job -> job.name().equals(key)).findFirst();
  }

  private static Job job(JsonNode context) {
    var workflow = workflow(context.path("checkSuite"));
    return new Job(app(context), workflow.workflow(), workflow.event(), name(context));
  }

  private static Job workflow(JsonNode suite) {
    return new Job(
        "",
        suite.at("/workflowRun/workflow/id").asString(""),
        suite.at("/workflowRun/event").asString(""),
        "");
  }

  /// A status does not name its app, but an app's bot has an avatar that is served under the app's
  /// id.
  private static String app(JsonNode context) {
    var avatar = APP_AVATAR.matcher(context.at("/creator/avatarUrl").asString(""));
    return context.at("/creator/__typename").asString("").equals("Bot") && avatar.find()
        ? avatar.group(1)
        : context.at("/checkSuite/app/databaseId").asString("");
  }

  private static long runNumber(JsonNode suite) {
    return suite.at("/workflowRun/runNumber").asLong(0);
  }

  private static String outcome(JsonNode run) {
    var status = run.path("status").asString("");
    return status.equals("COMPLETED") ? run.path("conclusion").asString("") : status;
  }
}
