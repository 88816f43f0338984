package dev.surety.duo;

import dev.surety.agent.Outcome;
import dev.surety.base.Durations;
import dev.surety.base.UserError;
import dev.surety.testrun.Logs;
import dev.surety.trial.task.AnswerKey;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Waits until a task's pipeline has failed because of the task's tests. A flow that is sent after
/// a broken runner or a missing package would be graded on another problem.
record RedPipeline(Shadow shadow, AnswerKey task) {
  private static final Set<String> ENDED = Set.of("success", "failed", "canceled", "skipped");
  private static final Pattern WORD = Pattern.compile("\\w+");

  /// The pipeline's address.
  String await(int request, String commit, Poll poll, Duration limit) {
    var pipeline =
        poll.until(
                limit,
                () ->
                    Optional.of(shadow.get("/merge_requests/" + request).path("head_pipeline"))
                        .filter(found -> found.path("sha").asString("").equals(commit))
                        .filter(found -> ENDED.contains(found.path("status").asString(""))))
            .orElseThrow(() ->
                new Outage(
                    Outcome.RETRY,
                    "No pipeline ended within "
                        + Durations.describe(limit)
                        + " in "
                        + shadow.project().url()
                        + ". Check that it has a runner"));
    var url = pipeline.path("web_url").asString("");
    var status = pipeline.path("status").asString("");
    if (!status.equals("failed")) {
      throw unfit("ended as " + status + " before any fix");
    }
    var job =
        shadow.list("/pipelines/" + pipeline.path("id").asLong(0) + "/jobs").stream()
            .filter(found -> found.path("status").asString("").equals("failed"))
            .findFirst()
            .orElseThrow(() ->
                new Outage(Outcome.RETRY, "The pipeline " + url + " failed without running a job"));
    var reason = job.path("failure_reason").asString("script_failure");
    if (!reason.equals("script_failure")) {
      throw new Outage(Outcome.RETRY, "The pipeline " + url + " failed with " + reason);
    }
    var log =
        shadow
            .getText("/jobs/" + job.path("id").asLong(0) + "/trace")
            .replaceAll("\u001B\\[[0-9;]*[A-Za-z]", "");
    int begin = log.indexOf(Toolchain.TESTS_BEGIN);
    if (begin < 0) {
      throw unfit("failed in its set-up: " + Logs.cause(log, 1));
    }
    if (!showsTheTests(log.substring(begin))) {
      throw unfit(
          "failed without naming any of the task's tests: " + Logs.cause(log.substring(begin), 1));
    }
    return url;
  }

  /// Tests that cannot be loaded are never named, so then their file has to do.
  private boolean showsTheTests(String log) {
    return names(log, AnswerKey.Required::name)
        || (!names(task.redLog(), AnswerKey.Required::name)
            && names(log, test -> test.file().replaceAll(".*/|\\.\\w+$", "")));
  }

  /// Runners join the parts of a name in ways of their own, so only its words are compared.
  private boolean names(String log, Function<AnswerKey.Required, String> part) {
    var words = words(log);
    return task.required().stream()
        .map(part)
        .map(RedPipeline::words)
        .anyMatch(name -> !name.isEmpty() && words.containsAll(name));
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
  }

  private static UserError unfit(String what) {
    return new UserError(
        "Its pipeline in the shadow " + what, "Check duo.image, duo.setup and duo.script.");
  }
}
