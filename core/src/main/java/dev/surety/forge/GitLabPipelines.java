package dev.surety.forge;

import dev.surety.base.Host;
import dev.surety.base.Parallel;
import dev.surety.git.Commit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// Reads every job that speaks about a merge request's head. A green pipeline proves little: it may
/// be the previous commit's, and it can hide a red child pipeline or a red branch pipeline.
final class GitLabPipelines {
  private static final int DEPTH_LIMIT = 10;

  /// A job, with the id under which the commit's statuses list it again.
  private record Job(long id, String ref, Check check) {}

  private final Api api;
  private final String root;
  private final String ownJob;

  GitLabPipelines(Api api, String root, Host host) {
    this.api = api;
    this.root = root;
    ownJob = host.variable("CI_JOB_ID").orElse("none");
  }

  List<Check> checks(Request request, JsonNode found, Reading reading) {
    var statuses =
        Parallel.start(() ->
            api.list(root + "/repository/commits/" + request.head() + "/statuses").stream()
                .map(status -> job(status, "", false))
                .toList());
    var pipeline = found.path("head_pipeline");
    var jobs = new ArrayList<Job>();
    if (pipeline.isMissingNode()) {
      reading.add(
          new Obstacle(
              "unreadable",
              false,
              "The token may not read the request's pipeline",
              "Use a token with the `read_api` scope and at least the Reporter role."));
    } else if (pipeline.isObject()) {
      var read = Parallel.start(() -> jobs(pipeline, "", false, 0));
      if (tests(pipeline, request)) {
        jobs.addAll(reading.take("unreadable", "The pipeline's jobs", read));
      } else {
        reading.add(
            new Obstacle(
                "stale-pipeline",
                true,
                "The request's pipeline is for an earlier commit than "
                    + Commit.abbreviate(request.head()),
                "Wait for the head's pipeline, or start one."));
      }
    }
    var checks = new ArrayList<>(jobs.stream().map(Job::check).toList());
    var ids = jobs.stream().map(Job::id).collect(Collectors.toSet());
    // The commit's statuses add other pipelines' jobs, of which the newest on each ref counts.
    var others = reading.take("unreadable", "The commit's statuses", statuses);
    var newest = new HashMap<List<String>, Long>();
    Stream.concat(jobs.stream(), others.stream())
        .forEach(job -> newest.merge(key(job), job.id(), Math::max));
    others.stream()
        .filter(job -> !ids.contains(job.id()) && job.id() >= newest.getOrDefault(key(job), 0L))
        .forEach(job -> checks.add(job.check()));
    return checks;
  }

  private static List<String> key(Job job) {
    return List.of(job.ref(), job.check().name());
  }

  /// A merged-results pipeline runs on a temporary commit whose second parent is the head.
  private boolean tests(JsonNode pipeline, Request request) {
    var commit = pipeline.path("sha").asString("");
    return commit.equals(request.head())
        || (pipeline
                .path("ref")
                .asString("")
                .matches("refs/merge-requests/" + request.number() + "/(merge|train)")
            && api.get(root + "/repository/commits/" + Api.encode(commit))
                .at("/parent_ids/1")
                .asString("")
                .equals(request.head()));
  }

  private List<Job> jobs(JsonNode pipeline, String prefix, boolean mayFail, int depth) {
    if (depth == DEPTH_LIMIT) {
      throw ForgeError.unexpected("pipelines are nested more than " + DEPTH_LIMIT + " deep");
    }
    // A fork's pipeline, or a downstream one, belongs to another project.
    var owner =
        pipeline.path("project_id").isNumber()
            ? "/projects/" + pipeline.path("project_id").asLong()
            : root;
    var path = owner + "/pipelines/" + pipeline.path("id").asLong(0);
    var bridges = Parallel.start(() -> bridges(path));
    var jobs =
        new ArrayList<>(
            api.list(path + "/jobs").stream().map(job -> job(job, prefix, mayFail)).toList());
    for (var bridge : Parallel.result(bridges)) {
      var job = job(bridge, prefix, mayFail);
      jobs.add(job);
      // A trigger job succeeds once its pipeline exists, unless it was told to depend on it.
      if (bridge.path("downstream_pipeline").isObject()) {
        jobs.addAll(
            jobs(
                bridge.path("downstream_pipeline"),
                job.check().name() + " / ",
                job.check().standing() == Check.Standing.ALLOWED_TO_FAIL,
                depth + 1));
      }
    }
    // Invalid YAML fails a pipeline that has no job to blame.
    var whole =
        Check.of(prefix + "pipeline", pipeline.path("status").asString(""))
            .as(mayFail ? Check.Standing.ALLOWED_TO_FAIL : Check.Standing.ORDINARY);
    boolean explained =
        jobs.stream()
            .map(Job::check)
            .anyMatch(check ->
                check.standing() == Check.Standing.OWN_JOB
                    || (isOpen(check) && check.standing() == whole.standing()));
    if (isOpen(whole) && !explained) {
      jobs.add(new Job(0, "", whole));
    }
    return jobs;
  }

  private static boolean isOpen(Check check) {
    return check.state() == Check.State.FAILED || check.state() == Check.State.RUNNING;
  }

  /// The list has a new name from GitLab 19.2 on.
  private List<JsonNode> bridges(String pipeline) {
    try {
      return api.list(pipeline + "/bridges");
    } catch (ForgeError e) {
      if (e.status() != 404) {
        throw e;
      }
      return api.list(pipeline + "/trigger_jobs");
    }
  }

  private Job job(JsonNode job, String prefix, boolean parentMayFail) {
    boolean mayFail = parentMayFail || job.path("allow_failure").asBoolean(false);
    var status = job.path("status").asString("");
    // An optional manual job that nobody started has been skipped.
    var check =
        Check.of(
            prefix + job.path("name").asString(""),
            mayFail && status.equals("manual") ? "skipped" : status);
    var standing = mayFail ? Check.Standing.ALLOWED_TO_FAIL : Check.Standing.ORDINARY;
    boolean own =
        job.path("id").asString("").equals(ownJob) && check.state() == Check.State.RUNNING;
    return new Job(
        job.path("id").asLong(0),
        job.path("ref").asString(""),
        check.as(own ? Check.Standing.OWN_JOB : standing));
  }
}
