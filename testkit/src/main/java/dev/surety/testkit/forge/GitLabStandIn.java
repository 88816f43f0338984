package dev.surety.testkit.forge;

import dev.surety.testkit.TestRepository;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.node.ObjectNode;

/// GitLab, built from its documented contracts. Like a project without "Pipelines must succeed", it
/// merges whatever it is asked to, unless the pin is wrong.
public class GitLabStandIn extends StandIn {
  /// The pattern of the project's path in the API.
  public static final String ROOT = "/api/v4/projects/(?:1|acme%2Fshop)";

  private static final String REQUEST = ROOT + "/merge_requests/(\\d+)";

  /// A pipeline: its own JSON, and its jobs'.
  public record Pipeline(ObjectNode json, List<ObjectNode> jobs, List<ObjectNode> bridges) {}

  private final List<Pipeline> pipelines = new CopyOnWriteArrayList<>();
  private final List<ObjectNode> notes = new CopyOnWriteArrayList<>();
  private final AtomicInteger ids = new AtomicInteger(100);

  /// The clone's `main` must have a commit.
  @SuppressWarnings("this-escape") // No client knows the port before the constructor returns.
  public GitLabStandIn(TestRepository clone) {
    super(clone);
    route(
        "GET " + ROOT,
        (_, _) ->
            Reply.ok(object("id", 1, "path_with_namespace", PROJECT, "default_branch", "main")));
    route(
        "GET " + ROOT + "/merge_requests",
        (call, _) ->
            page(
                call,
                requests().reversed().stream()
                    .filter(request ->
                        request
                            .branch()
                            .equals(call.query().getOrDefault("source_branch", request.branch())))
                    .map(this::json)
                    .toList()));
    routeRequest("GET " + REQUEST, (_, request) -> Reply.ok(json(request)));
    routeRequest(
        "GET " + REQUEST + "/status_checks", (_, _) -> Reply.error(401, "401 Unauthorized"));
    routeRequest(
        "GET " + REQUEST + "/approvals", (_, _) -> Reply.ok(object("approved_by", List.of())));
    routeRequest(
        "GET " + REQUEST + "/discussions",
        (call, request) ->
            page(
                call,
                notes.stream()
                    .filter(note -> note.path("noteable_iid").asInt() == request.number())
                    .map(note -> object("notes", List.of(note)))
                    .toList()));
    routeRequest("PUT " + REQUEST + "/merge", this::merge);
    route(
        "GET /api/v4/projects/\\d+/pipelines/(\\d+)/(jobs|bridges)",
        (call, route) -> {
          var pipeline = pipelines.get(Integer.parseInt(route.group(1)) - 1);
          return page(call, route.group(2).equals("jobs") ? pipeline.jobs() : pipeline.bridges());
        });
    route(
        "GET " + ROOT + "/repository/commits/(\\w+)",
        (_, route) ->
            Reply.ok(
                object("parent_ids", git("rev-parse", route.group(1) + "^@").lines().toList())));
    route(
        "GET " + ROOT + "/repository/commits/(\\w+)/statuses",
        (call, route) ->
            page(
                call,
                pipelines.stream()
                    .filter(
                        pipeline -> pipeline.json().path("sha").asString().equals(route.group(1)))
                    .flatMap(pipeline -> pipeline.jobs().stream())
                    .toList()));
    routeComments(
        REQUEST + "/notes", "PUT " + ROOT + "/merge_requests/\\d+/notes/(\\d+)", "author");
    start();
  }

  @Override
  public final String url() {
    return "http://127.0.0.1:" + port() + "/" + PROJECT;
  }

  @Override
  protected final String headRef(int number) {
    return "refs/merge-requests/" + number + "/head";
  }

  @Override
  protected final Map<String, String> variables() {
    return Map.of(
        "GITLAB_HOST",
        "127.0.0.1:" + port(),
        "GITLAB_TOKEN",
        TOKEN,
        "GLAB_SEND_TELEMETRY",
        "false");
  }

  @Override
  protected boolean isAuthorised(Call call) {
    return TOKEN.equals(call.headers().get("private-token"));
  }

  /// Starts the request's head pipeline, on its current head. It stays that until the next one.
  public Pipeline pipeline(HostedRequest request, String status) {
    var pipeline = pipeline(request.head(), headRef(request.number()), status);
    request.overrides().set("head_pipeline", pipeline.json());
    return pipeline;
  }

  public Pipeline pipeline(String commit, String ref, String status) {
    var json =
        object(
            "id",
            pipelines.size() + 1,
            "project_id",
            1,
            "sha",
            commit,
            "ref",
            ref,
            "status",
            status);
    pipelines.add(new Pipeline(json, new CopyOnWriteArrayList<>(), new CopyOnWriteArrayList<>()));
    return pipelines.getLast();
  }

  public ObjectNode job(Pipeline pipeline, String name, String status) {
    pipeline.jobs().add(newJob(pipeline, name, status));
    return pipeline.jobs().getLast();
  }

  /// A trigger job that succeeded, whatever becomes of the pipeline it started.
  public ObjectNode bridge(Pipeline pipeline, String name, Pipeline downstream) {
    pipeline
        .bridges()
        .add(newJob(pipeline, name, "success").set("downstream_pipeline", downstream.json()));
    return pipeline.bridges().getLast();
  }

  /// Suggests replacing one line of the current head.
  public ObjectNode suggest(HostedRequest request, String path, int line, String replacement) {
    notes.add(
        object(
            "id",
            ids.incrementAndGet(),
            "noteable_iid",
            request.number(),
            "author",
            object("username", "reviewer"),
            "position",
            object("head_sha", request.head(), "new_path", path, "new_line", line),
            "suggestions",
            List.of(
                object(
                    "from_line",
                    line,
                    "to_line",
                    line,
                    "to_content",
                    replacement,
                    "applied",
                    false))));
    return notes.getLast();
  }

  private ObjectNode newJob(Pipeline pipeline, String name, String status) {
    return object(
        "id",
        ids.incrementAndGet(),
        "name",
        name,
        "status",
        status,
        "allow_failure",
        false,
        "ref",
        pipeline.json().path("ref"));
  }

  private Reply merge(Call call, HostedRequest request) {
    if (!call.body().path("sha").asString(request.head()).equals(request.head())) {
      return Reply.error(409, "SHA does not match HEAD of source branch");
    }
    request.merge();
    return Reply.ok(json(request));
  }

  private ObjectNode json(HostedRequest request) {
    return object(
            "iid",
            request.number(),
            "project_id",
            1,
            "web_url",
            url() + "/-/merge_requests/" + request.number(),
            "state",
            request.isMerged() ? "merged" : "opened",
            "draft",
            false,
            "title",
            request.branch(),
            "description",
            request.description(),
            "author",
            object("username", request.author()),
            "created_at",
            request.opened().toString(),
            "user",
            object("can_merge", true),
            "source_branch",
            request.branch(),
            "target_branch",
            request.base(),
            "sha",
            request.head(),
            "merge_commit_sha",
            request.isMerged() ? request.mergeCommit() : null,
            "detailed_merge_status",
            "mergeable",
            "head_pipeline",
            null)
        .setAll(request.overrides());
  }
}
