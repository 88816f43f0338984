package dev.surety.forge;

import dev.surety.base.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// Runs jobs of a GitLab request's pipeline again. GitLab starts no pipeline when only a request's
/// description or approvals change, though the gate's decision depends on both.
public record JobRetry(Host host, Project project) {
  private static final Set<String> APPROVALS =
      Set.of("approval", "approved", "unapproval", "unapproved");

  /// The request that a webhook's payload is about, if the event could change a decision.
  public static Optional<Integer> requestOf(JsonNode event) {
    var changes = event.path("changes");
    boolean matters =
        Stream.of("description", "title", "draft", "target_branch").anyMatch(changes::has)
            || APPROVALS.contains(event.at("/object_attributes/action").asString(""));
    return Optional.of(event.at("/object_attributes/iid").asInt(0))
        .filter(number ->
            number > 0
                && matters
                && event.path("object_kind").asString("").equals("merge_request"));
  }

  /// Retries those of the named jobs that have ended, in the order given, and returns their names.
  public List<String> retry(int request, List<String> names) {
    var api = Api.of(host, project);
    var root = "/projects/" + Api.encode(project.path());
    var pipeline = api.get(root + "/merge_requests/" + request).path("head_pipeline");
    if (!pipeline.isObject()) {
      return List.of();
    }
    var owner = "/projects/" + pipeline.path("project_id").asLong(0);
    var jobs = api.list(owner + "/pipelines/" + pipeline.path("id").asLong(0) + "/jobs");
    var retried = new ArrayList<String>();
    for (var name : names) {
      for (var job : jobs) {
        if (job.path("name").asString("").equals(name)
            && Set.of("success", "failed", "canceled").contains(job.path("status").asString(""))) {
          api.send("POST", owner + "/jobs/" + job.path("id").asLong(0) + "/retry", Map.of());
          retried.add(name);
        }
      }
    }
    return List.copyOf(retried);
  }
}
