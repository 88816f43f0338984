package dev.surety.forge;

import dev.surety.base.Parallel;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// Gitea and Forgejo, which have commit statuses but no check runs or suggestions.
final class Gitea extends PullRequests {
  private static final int MERGE_ATTEMPTS = 15;

  Gitea(Project project, Api api) {
    super(project, api);
  }

  @Override
  public Snapshot snapshot(int number) {
    var request = request(number);
    var statuses = Parallel.start(() -> statuses(request));
    var protection = Parallel.start(() -> protection(request));
    var approvals = Parallel.start(() -> approvers(request));
    var reading = new Reading();
    var checks = reading.take("unreadable", "The statuses", statuses);
    var required =
        reading.take("required-unknown", "The protection of " + request.baseBranch(), protection);
    var approvers = Reading.approvers(approvals);
    reading.confirm(request, () -> request(number));
    return new Snapshot(
        request, checks, required, reading.obstacles(), approvers, MergeMethod.MERGE);
  }

  /// The list holds every status ever posted. Sorting by index keeps its pages from overlapping.
  private List<Check> statuses(Request request) {
    var history = api.list(path("commits/" + request.head() + "/statuses?sort=leastindex"));
    return latest(history, "/context")
        .map(status ->
            Check.of(status.path("context").asString(""), status.path("status").asString("")))
        .toList();
  }

  private List<Requirement> protection(Request request) {
    var branch = api.get(path("branches/" + encodeBranch(request.baseBranch())));
    if (!branch.has("enable_status_check")) {
      throw ForgeError.unexpected("the branch's protection is missing");
    }
    return branch
        .path("status_check_contexts")
        .valueStream()
        .filter(_ -> branch.path("enable_status_check").asBoolean(true))
        .map(pattern -> new Requirement(pattern.asString(""), "", true))
        .toList();
  }

  private List<String> approvers(Request request) {
    var verdicts =
        api.list(path("pulls/" + request.number() + "/reviews")).stream()
            .filter(review ->
                Set.of("APPROVED", "REQUEST_CHANGES").contains(review.path("state").asString("")))
            .toList();
    return latest(verdicts, "/user/login")
        .filter(review ->
            review.path("state").asString("").equals("APPROVED")
                && review.path("commit_id").asString("").equals(request.head()))
        .filter(review ->
            review.path("official").asBoolean(false)
                && !review.path("dismissed").asBoolean(false)
                && review.at("/user/id").asLong(0) > 0)
        .map(review -> review.at("/user/login").asString(""))
        .toList();
  }

  private static Stream<JsonNode> latest(List<JsonNode> rows, String key) {
    var newest = new TreeMap<String, JsonNode>();
    rows.stream()
        .sorted(Comparator.comparingLong(row -> row.path("id").asLong(0)))
        .forEach(row -> newest.put(row.at(key).asString(""), row));
    return newest.values().stream();
  }

  @Override
  public List<Suggestion> suggestions(Request request) {
    return List.of();
  }

  @Override
  public List<Suggestion> suggestionsEverMade(Request request) {
    return List.of();
  }

  /// For some seconds after a push the server refuses every merge, and says so.
  @Override
  public boolean merge(int number, String head, MergeMethod method) {
    for (int attempt = 1; ; attempt++) {
      try {
        api.send(
            "POST",
            path("pulls/" + number + "/merge"),
            Map.of("Do", method.id(), "head_commit_id", head));
        return false;
      } catch (ForgeError e) {
        if (attempt == MERGE_ATTEMPTS
            || e.status() != 405
            || !String.valueOf(e.getMessage()).contains("try again later")) {
          throw e;
        }
        Pause.of(Duration.ofSeconds(1));
      }
    }
  }

  /// Gitea's own command line cannot pin a merge.
  @Override
  public String mergeCommand(int number, String head, MergeMethod method) {
    return "surety gate merge " + project.url() + "/pulls/" + number + " --head " + head;
  }
}
