package dev.surety.testkit.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.testkit.TestRepository;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/// GitLab with a second project, the shadow, and the Flows API, built from their documented
/// contracts.
public final class DuoStandIn extends GitLabStandIn {
  public static final String SHADOW = "lab/shadow";
  public static final String START = "POST /api/v4/ai/duo_workflows/workflows";

  static final String IN_SHADOW = "/api/v4/projects/(?:2|lab%2Fshadow)";

  private final String shadowUrl = url().replace(PROJECT, SHADOW);
  private final ShadowRepository shadow;
  private final ShadowItems items;
  private final FlowsApi flows;
  private final ObjectNode settings = object("id", 2, "default_branch", "main");

  /// The shadow does not exist until it is created through the API, or given a visibility.
  public DuoStandIn(TestRepository clone) {
    super(clone);
    shadow = new ShadowRepository(clone, shadowUrl);
    routeProject();
    routeRepository();
    items = new ShadowItems(shadow, settings, shadowUrl);
    items.routeOn(this);
    flows = new FlowsApi(shadow, items);
    flows.routeOn(this);
  }

  public FlowsApi flows() {
    return flows;
  }

  public ShadowRepository shadow() {
    return shadow;
  }

  public ObjectNode settings() {
    return settings;
  }

  /// The shadow's `merge_requests`, `issues` or `pipelines`, oldest first.
  public List<ObjectNode> all(String kind) {
    return items.all(kind);
  }

  private void routeProject() {
    route(
        "GET /api/v4/user", (_, _) -> Reply.ok(object("id", 1, "username", "lead", "bot", false)));
    route("GET /api/v4/namespaces/lab", (_, _) -> Reply.ok(object("id", 9)));
    route(
        "POST /api/v4/projects",
        (call, _) ->
            Reply.ok(
                settings
                    .put("empty_repo", true)
                    .set("visibility", call.body().path("visibility"))));
    route(
        "GET " + IN_SHADOW,
        (_, _) ->
            settings.has("visibility")
                ? Reply.ok(settings.put("empty_repo", shadow.branches().isEmpty()))
                : Reply.error(404, "404 Project Not Found"));
    route(
        "PUT " + IN_SHADOW,
        (call, _) -> Reply.ok(settings.set("ci_config_path", call.body().path("ci_config_path"))));
    route(
        "DELETE " + IN_SHADOW, (_, _) -> new Reply(202, Map.of(), settings.without("visibility")));
  }

  private void routeRepository() {
    route(
        "GET " + IN_SHADOW + "/repository/files/([^/]+)/raw",
        (call, route) ->
            shadow
                .read(
                    call.query().getOrDefault("ref", "HEAD"),
                    URLDecoder.decode(route.group(1), UTF_8))
                .map(Reply::ok)
                .orElse(Reply.error(404, "404 File Not Found")));
    route(
        "POST " + IN_SHADOW + "/repository/commits",
        (call, _) ->
            shadow
                .commit(
                    call.body().path("branch").asString(),
                    Optional.ofNullable(call.body().path("start_branch").stringValue(null)),
                    call.body().path("commit_message").asString(),
                    call.body().path("actions"))
                .map(id -> Reply.ok(object("id", id)))
                .orElse(Reply.error(400, "The actions do not fit the branch")));
    route(
        "GET " + IN_SHADOW + "/repository/branches",
        (call, _) ->
            page(
                call,
                shadow.branches().entrySet().stream()
                    .map(branch ->
                        object("name", branch.getKey(), "commit", object("id", branch.getValue())))
                    .toList()));
    route(
        "DELETE " + IN_SHADOW + "/repository/branches/([^/]+)",
        (_, route) ->
            new Reply(
                204,
                Map.of(),
                shadow.git(
                    "update-ref", "-d", "refs/heads/" + URLDecoder.decode(route.group(1), UTF_8))));
  }
}
