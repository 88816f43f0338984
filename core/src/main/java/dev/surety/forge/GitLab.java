package dev.surety.forge;

import dev.surety.base.Host;
import dev.surety.base.Parallel;
import dev.surety.base.UserError;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// GitLab, hosted or self-managed.
final class GitLab implements Forge {
  private static final Pattern ROBOT =
      Pattern.compile("(project|group)_\\d+_bot.*|service_account_.*|.*-bot|GitLabDuo|duo-.*");
  private static final Set<String> SETTLING =
      Set.of("unchecked", "checking", "preparing", "approvals_syncing", "ci_still_running");

  private final Project project;
  private final Api api;
  private final Host host;
  private final String root;

  GitLab(Project project, Api api, Host host) {
    this.project = project;
    this.api = api;
    this.host = host;
    root = "/projects/" + Api.encode(project.path());
  }

  @Override
  public Project project() {
    return project;
  }

  @Override
  public List<Integer> openRequestsFrom(String branch) {
    return api
        .list(root + "/merge_requests?state=opened&source_branch=" + Api.encode(branch))
        .stream()
        .map(found -> found.path("iid").asInt(0))
        .toList();
  }

  @Override
  public Request request(int number) {
    return request(number, api.get(path(number)));
  }

  /// One whose branch has no commit yet has no head, and nothing to read.
  @Override
  public List<Request> openedSince(Instant time) {
    return api
        .listSince(root + "/merge_requests?state=all&order_by=created_at&sort=desc", time)
        .stream()
        .filter(found -> found.path("sha").isString())
        .map(found -> request(found.path("iid").asInt(0), found))
        .toList();
  }

  @Override
  public String comparedWith(int number) {
    return api.get(path(number)).at("/diff_refs/base_sha").asString("");
  }

  private String path(int number) {
    return root + "/merge_requests/" + number;
  }

  private static Request request(int number, JsonNode found) {
    var state =
        switch (found.path("state").asString("")) {
          case "opened" -> Request.State.OPEN;
          case "merged" -> Request.State.MERGED;
          default -> Request.State.CLOSED;
        };
    // A fast-forward leaves no merge commit.
    var landed =
        Stream.of("merge_commit_sha", "squash_commit_sha", "sha")
            .map(found::path)
            .filter(JsonNode::isString)
            .map(JsonNode::asString);
    return new Request(
        number,
        found.path("web_url").asString(""),
        state,
        found.path("draft").asBoolean(false),
        found.at("/author/username").asString(""),
        found.path("title").asString(""),
        found.path("description").asString(""),
        found.path("sha").asString(""),
        found.path("target_branch").asString(""),
        Optional.empty(),
        state == Request.State.MERGED ? landed.findFirst().orElse("") : "");
  }

  @Override
  public Snapshot snapshot(int number) {
    var found = api.get(path(number));
    var request = request(number, found);
    var reading = new Reading();
    var external = Parallel.start(() -> externalChecks(number));
    var approvals = Parallel.start(() -> approvers(request));
    var checks =
        new ArrayList<>(new GitLabPipelines(api, root, host).checks(request, found, reading));
    checks.addAll(reading.take("unreadable", "The external status checks", external));
    boolean inItsPipeline =
        checks.stream().anyMatch(check -> check.standing() == Check.Standing.OWN_JOB);
    mergeStatus(request, found.path("detailed_merge_status").asString("unknown"), inItsPipeline)
        .ifPresent(reading::add);
    var approvers = Reading.approvers(approvals);
    reading.confirm(request, () -> request(number));
    var method = found.path("squash").asBoolean(false) ? MergeMethod.SQUASH : MergeMethod.MERGE;
    return new Snapshot(request, checks, List.of(), reading.obstacles(), approvers, method);
  }

  /// GitLab enforces these itself. A job in the request's pipeline leaves them to it, since no
  /// request is mergeable before that job ends.
  private static Optional<Obstacle> mergeStatus(
      Request request, String status, boolean inItsPipeline) {
    if (status.equals("conflict")) {
      return Optional.of(Obstacle.conflict(request));
    }
    if (inItsPipeline
        || status.equals("mergeable")
        || request.draft()
        || request.state() != Request.State.OPEN) {
      return Optional.empty();
    }
    boolean settling = SETTLING.contains(status);
    var remedy =
        settling ? "Wait, or pass --wait." : "See " + request.url() + " for what it lacks.";
    return Optional.of(
        new Obstacle("not-mergeable", settling, "GitLab's merge status is " + status, remedy));
  }

  private List<Check> externalChecks(int number) {
    try {
      return api.list(path(number) + "/status_checks").stream()
          .map(
              check -> Check.of(check.path("name").asString(""), check.path("status").asString("")))
          .toList();
    } catch (ForgeError e) {
      // Only Ultimate has them, and the token has just read the request.
      if (Set.of(401, 403, 404).contains(e.status())) {
        return List.of();
      }
      throw e;
    }
  }

  /// An approval names no commit and can outlive a push, so only one given after the head arrived
  /// counts.
  private List<String> approvers(Request request) {
    var approvals = api.get(path(request.number()) + "/approvals").path("approved_by");
    if (approvals.isEmpty()) {
      return List.of();
    }
    var version = api.get(path(request.number()) + "/versions").path(0);
    var pushed =
        time(version.path("created_at"))
            .filter(_ -> version.path("head_commit_sha").asString("").equals(request.head()));
    return approvals
        .valueStream()
        .filter(approval ->
            pushed
                .flatMap(push -> time(approval.path("approved_at")).filter(push::isBefore))
                .isPresent())
        .filter(approval -> !approval.at("/user/bot").asBoolean(false))
        .map(approval -> approval.at("/user/username").asString(""))
        .filter(name -> !ROBOT.matcher(name).matches())
        .toList();
  }

  private static Optional<Instant> time(JsonNode text) {
    try {
      return Optional.of(OffsetDateTime.parse(text.asString("")).toInstant());
    } catch (DateTimeParseException _) {
      return Optional.empty();
    }
  }

  @Override
  public List<Suggestion> suggestions(Request request) {
    return suggestions(request, false);
  }

  @Override
  public List<Suggestion> suggestionsEverMade(Request request) {
    return suggestions(request, true);
  }

  private List<Suggestion> suggestions(Request request, boolean appliedToo) {
    var found = new ArrayList<Suggestion>();
    for (var discussion : api.list(path(request.number()) + "/discussions")) {
      for (var note : discussion.path("notes")) {
        for (var suggestion : note.path("suggestions")) {
          if (appliedToo || !suggestion.path("applied").asBoolean(false)) {
            found.add(
                new Suggestion(
                    note.at("/author/username").asString(""),
                    request.url() + "#note_" + note.path("id").asLong(0),
                    note.at("/position/head_sha").asString(""),
                    note.at("/position/new_path").asString(""),
                    suggestion.path("from_line").asInt(0),
                    suggestion.path("to_line").asInt(0),
                    suggestion.path("to_content").asString(""),
                    note.path("body").asString("")));
          }
        }
      }
    }
    return found;
  }

  @Override
  public boolean merge(int number, String head, MergeMethod method) {
    var pinned = Map.of("sha", head, "squash", method == MergeMethod.SQUASH);
    // A plain merge would jump the train.
    boolean train = api.get(root).path("merge_trains_enabled").asBoolean(false);
    api.send(
        train ? "POST" : "PUT",
        train ? root + "/merge_trains/merge_requests/" + number : path(number) + "/merge",
        pinned);
    return train;
  }

  /// Left to itself, glab only arms auto-merge while a pipeline runs, and still exits 0.
  @Override
  public String mergeCommand(int number, String head, MergeMethod method) {
    var how = method == MergeMethod.SQUASH ? " --squash" : "";
    return "glab mr merge "
        + number
        + " --repo "
        + project.url()
        + how
        + " --auto-merge=false --yes --sha "
        + head;
  }

  @Override
  public void post(String commit, String context, Status status, String description) {
    throw new UserError(
        "On GitLab a posted status can displace the request's own pipeline, so none was posted",
        "Run `surety gate check` without --post, as the pipeline's last job.");
  }

  @Override
  public int openRequest(String branch, String base, String title, String description) {
    var created =
        api.send(
            "POST",
            root + "/merge_requests",
            Map.of(
                "source_branch",
                branch,
                "target_branch",
                base,
                "title",
                title,
                "description",
                description));
    return created
        .path("iid")
        .asIntOpt()
        .orElseThrow(() -> ForgeError.unexpected("the new request has no number"));
  }

  @Override
  public void keepComment(int number, String key, String markdown) {
    new KeptComment(api, path(number) + "/notes", path(number) + "/notes/", "PUT")
        .write(key, markdown);
  }
}
