package dev.surety.testkit.forge;

import dev.surety.testkit.TestRepository;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// GitHub, as `github.localhost` behind `HTTP_PROXY`, which is how `gh` reaches a local copy. Every
/// GraphQL document runs against GitHub's published schema. It merges whatever it is asked to, as
/// GitHub does for an administrator, unless the pin is wrong.
public final class GitHubStandIn extends StandIn {
  /// The id of the GitHub Actions app.
  public static final int ACTIONS = 15368;

  private static final String REPO = "/repos/" + PROJECT;
  private static final Set<String> UNFINISHED =
      Set.of("REQUESTED", "QUEUED", "IN_PROGRESS", "WAITING", "PENDING");

  /// What is attached to one commit, in the shape of the schema.
  public record Reported(List<ObjectNode> contexts, List<ObjectNode> suites) {}

  private final GitHubViews views = new GitHubViews(this);
  private final Map<String, Reported> reported = new ConcurrentHashMap<>();
  private final List<ObjectNode> protection = new CopyOnWriteArrayList<>();
  private final List<ObjectNode> rules = new CopyOnWriteArrayList<>();
  private final List<ObjectNode> reviewComments = new CopyOnWriteArrayList<>();
  private final List<JsonNode> mutations = new CopyOnWriteArrayList<>();

  /// The clone's `main` must have a commit.
  public GitHubStandIn(TestRepository clone) {
    GitHubSchema.require();
    super(clone);
    route("POST /graphql", (call, _) -> graphQl(call));
    route(
        "GET " + REPO + "/branches/.+",
        (_, _) ->
            Reply.ok(
                object(
                    "protected",
                    !protection.isEmpty(),
                    "protection",
                    object(
                        "required_status_checks",
                        object(
                            "enforcement_level",
                            protection.isEmpty() ? "off" : "everyone",
                            "contexts",
                            protection.stream().map(check -> check.get("context")).toList(),
                            "checks",
                            protection)))));
    route("GET " + REPO + "/rules/branches/.+", (call, _) -> page(call, rules));
    route(
        "GET " + REPO + "/pulls",
        (call, _) ->
            page(
                call,
                requests().reversed().stream()
                    .filter(
                        request -> !request.isMerged() || "all".equals(call.query().get("state")))
                    .map(views::rest)
                    .toList()));
    routeRequest("GET " + REPO + "/pulls/(\\d+)", (_, request) -> Reply.ok(views.rest(request)));
    routeRequest(
        "GET " + REPO + "/pulls/(\\d+)/comments",
        (call, request) ->
            page(
                call,
                reviewComments.stream()
                    .filter(comment -> comment.path("pull").asInt() == request.number())
                    .toList()));
    routeRequest(
        "PUT " + REPO + "/pulls/(\\d+)/merge",
        (call, request) -> merge(request, call.body().path("sha")));
    route(
        "POST " + REPO + "/statuses/(\\w+)",
        (call, route) ->
            Reply.ok(
                status(
                    route.group(1),
                    call.body().path("context").asString(),
                    call.body().path("state").asString().toUpperCase(Locale.ROOT))));
    routeComments(
        REPO + "/issues/(\\d+)/comments", "PATCH " + REPO + "/issues/comments/(\\d+)", "user");
    start();
  }

  @Override
  public String url() {
    return "http://github.localhost/" + PROJECT;
  }

  @Override
  protected String headRef(int number) {
    return "refs/pull/" + number + "/head";
  }

  @Override
  protected Map<String, String> variables() {
    return Map.of(
        "GH_HOST",
        "github.localhost",
        "GH_TOKEN",
        TOKEN,
        "HTTP_PROXY",
        "http://127.0.0.1:" + port(),
        "GH_TELEMETRY",
        "false",
        "GH_NO_UPDATE_NOTIFIER",
        "1");
  }

  @Override
  protected boolean isAuthorised(Call call) {
    return call.headers().getOrDefault("authorization", "").endsWith(" " + TOKEN);
  }

  /// Requires a check from any app, by classic protection.
  public void require(String check) {
    require(check, -1);
  }

  public void require(String check, int app) {
    protection.add(object("context", check, "app_id", app));
  }

  /// Adds a ruleset's rule.
  public void rule(String type, ObjectNode parameters) {
    rules.add(object("type", type, "parameters", parameters));
  }

  public Reported on(String commit) {
    return reported.computeIfAbsent(
        commit, _ -> new Reported(new CopyOnWriteArrayList<>(), new CopyOnWriteArrayList<>()));
  }

  /// Reports a job on the current head, in place of any of that name. `state` is a conclusion, or
  /// an unfinished status.
  public synchronized ObjectNode check(HostedRequest request, String name, String state) {
    on(request.head())
        .contexts()
        .removeIf(context -> context.path("name").asString("").equals(name));
    return check(request, name, state, run("ci", "pull_request", 1));
  }

  /// Adds a job of a workflow's [#run], beside any of the same name.
  public ObjectNode check(HostedRequest request, String name, String state, ObjectNode run) {
    var check =
        outcome(state)
            .setAll(
                object(
                    "__typename",
                    "CheckRun",
                    "name",
                    name,
                    "isRequired",
                    false,
                    "checkSuite",
                    object("app", object("databaseId", ACTIONS), "workflowRun", run)));
    on(request.head()).contexts().add(check);
    return check;
  }

  /// Adds a suite with no jobs: a workflow's, or with no `run` another app's.
  public void suite(HostedRequest request, String state, @Nullable ObjectNode run) {
    on(request.head())
        .suites()
        .add(outcome(state).setAll(object("checkRuns", List.of(), "workflowRun", run)));
  }

  public static ObjectNode run(String workflow, String event, int number) {
    return object(
        "databaseId",
        Math.floorMod(Objects.hash(workflow, event, number), 1_000_000),
        "event",
        event,
        "runNumber",
        number,
        "workflow",
        object("id", workflow, "name", workflow),
        "file",
        object("path", ".github/workflows/" + workflow + ".yml"));
  }

  public synchronized ObjectNode status(String commit, String context, String state) {
    var status =
        object(
            "__typename", "StatusContext", "context", context, "state", state, "isRequired", false);
    on(commit).contexts().removeIf(other -> other.path("context").asString("").equals(context));
    on(commit).contexts().add(status);
    return status;
  }

  /// An approval of the current head by a `User` or a `Bot`. The author's login is `author`.
  public void approve(HostedRequest request, String login, String type) {
    request
        .overrides()
        .withArray("latestOpinionatedReviews")
        .add(
            object(
                "state",
                "APPROVED",
                "author",
                object("__typename", type, "login", login),
                "commit",
                object("oid", request.head())));
  }

  /// A review comment on one line of the current head.
  public ObjectNode review(HostedRequest request, String path, int line, String body) {
    var comment =
        object(
            "pull",
            request.number(),
            "body",
            body,
            "path",
            path,
            "line",
            line,
            "start_line",
            null,
            "side",
            "RIGHT",
            "original_line",
            line,
            "original_commit_id",
            request.head(),
            "commit_id",
            request.head(),
            "user",
            object("login", "reviewer"),
            "html_url",
            url() + "/pull/" + request.number() + "#discussion_r" + reviewComments.size());
    reviewComments.add(comment);
    return comment;
  }

  /// Each mutation asked for, with its `name` and `input`.
  public List<JsonNode> mutations() {
    return mutations;
  }

  private static ObjectNode outcome(String state) {
    return UNFINISHED.contains(state)
        ? object("status", state)
        : object("status", "COMPLETED", "conclusion", state);
  }

  private Reply graphQl(Call call) {
    var repository =
        object(
            "id",
            "R_1",
            "name",
            "shop",
            "viewerDefaultMergeMethod",
            "MERGE",
            "pullRequests",
            requests().stream().map(views::node).toList());
    var answer = GitHubSchema.run(call.body(), object("repository", repository));
    for (var mutation : answer.path("mutations")) {
      mutations.add(mutation);
      if (mutation.path("name").asString().equals("mergePullRequest")) {
        var request =
            requests()
                .get(
                    Integer.parseInt(
                            mutation
                                .at("/input/pullRequestId")
                                .asString()
                                .substring("PR_".length()))
                        - 1);
        var merged = merge(request, mutation.at("/input/expectedHeadOid"));
        if (merged.status() != 200) {
          return Reply.ok(object("errors", List.of(merged.body())));
        }
      }
    }
    return Reply.ok(answer.path("result"));
  }

  private Reply merge(HostedRequest request, JsonNode pin) {
    if (pin.isString() && !pin.asString().equals(request.head())) {
      return Reply.error(409, "Head branch was modified. Review and try the merge again.");
    }
    if (request.isMerged()) {
      return Reply.error(405, "Pull Request is not mergeable");
    }
    request.merge();
    return Reply.ok(object("merged", true, "sha", request.mergeCommit()));
  }
}
