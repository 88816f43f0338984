package dev.surety.testkit.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/// GitLab with a second project, the shadow, and the Flows API, built from their documented
/// contracts. The shadow's pipelines really run; its flows are a test's script.
public final class DuoStandIn extends GitLabStandIn {
  public static final String SHADOW = "lab/shadow";
  public static final String START = "POST /api/v4/ai/duo_workflows/workflows";

  private static final String IN_SHADOW = "/api/v4/projects/(?:2|lab%2Fshadow)";
  private static final String SESSION = "GET /api/v4/ai/duo_workflows/workflows/(\\d+)";
  private static final List<String> PRIVILEGES =
      List.of(
          "read_write_files",
          "read_only_gitlab",
          "read_write_gitlab",
          "run_commands",
          "use_git",
          "run_mcp_tools",
          "start_flows",
          "read_only_files");

  private final String shadowUrl = url().replace(PROJECT, SHADOW);
  private final ShadowRepository shadow;
  private final ObjectNode settings = object("id", 2, "default_branch", "main");
  private final Map<String, Map<Integer, ObjectNode>> items =
      Map.of(
          "merge_requests",
          new ConcurrentSkipListMap<>(),
          "issues",
          new ConcurrentSkipListMap<>(),
          "pipelines",
          new ConcurrentSkipListMap<>());
  private final Map<Integer, List<ObjectNode>> notes = new ConcurrentHashMap<>();
  private final Map<Integer, Transcript> jobs = new ConcurrentHashMap<>();
  private final List<FlowSession> sessions = new CopyOnWriteArrayList<>();
  private final List<String> catalog = new CopyOnWriteArrayList<>();
  private final AtomicInteger numbers = new AtomicInteger();
  private volatile Consumer<FlowSession> flow = _ -> {};

  /// The shadow does not exist until it is created through the API, or given a visibility.
  public DuoStandIn(TestRepository clone) {
    super(clone);
    shadow = new ShadowRepository(clone, shadowUrl);
    routeProject();
    routeRepository();
    routeItems();
    routeFlows();
  }

  public ShadowRepository shadow() {
    return shadow;
  }

  public ObjectNode settings() {
    return settings;
  }

  /// The shadow's `merge_requests`, `issues` or `pipelines`, oldest first.
  public List<ObjectNode> all(String kind) {
    return List.copyOf(table(kind).values());
  }

  public List<FlowSession> sessions() {
    return sessions;
  }

  /// Sets what every session does. It runs when the session is first polled.
  public void onFlow(Consumer<FlowSession> script) {
    flow = script;
  }

  /// Enables a catalog flow in the shadow, and returns its consumer id.
  public int enable(String name) {
    catalog.add(name);
    return catalog.size();
  }

  ObjectNode openInShadow(String source, String target, String description) {
    return add(
        "merge_requests",
        object(
            "state",
            "opened",
            "title",
            source,
            "description",
            description,
            "source_branch",
            source,
            "target_branch",
            target));
  }

  List<ObjectNode> notesOn(int number) {
    return notes.computeIfAbsent(number, _ -> new CopyOnWriteArrayList<>());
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

  private void routeItems() {
    var kinds = IN_SHADOW + "/(merge_requests|issues|pipelines)";
    route(
        "GET " + kinds,
        (call, route) ->
            page(
                call,
                all(route.group(1)).stream()
                    .filter(item ->
                        item.path("labels")
                            .toString()
                            .contains(call.query().getOrDefault("labels", "")))
                    .map(this::current)
                    .toList()));
    route(
        "GET " + kinds + "/(\\d+)",
        (_, route) ->
            Optional.ofNullable(table(route.group(1)).get(Integer.valueOf(route.group(2))))
                .map(this::current)
                .map(Reply::ok)
                .orElse(Reply.error(404, "Not Found")));
    route(
        "DELETE " + kinds + "/(\\d+)",
        (_, route) ->
            table(route.group(1)).remove(Integer.valueOf(route.group(2))) == null
                ? Reply.error(404, "Not Found")
                : new Reply(204, Map.of(), ""));
    route(
        "GET " + kinds + "/(\\d+)/notes",
        (call, route) -> page(call, notesOn(Integer.parseInt(route.group(2)))));
    route(
        "GET " + kinds + "/(\\d+)/discussions",
        (call, route) ->
            page(
                call,
                notesOn(Integer.parseInt(route.group(2))).stream()
                    .map(note -> object("notes", List.of(note)))
                    .toList()));
    route(
        "POST " + IN_SHADOW + "/issues",
        (call, _) ->
            Reply.ok(
                add(
                    "issues",
                    object(
                        "title",
                        call.body().path("title"),
                        "description",
                        call.body().path("description"),
                        "labels",
                        List.of(call.body().path("labels"))))));
    route(
        "POST " + IN_SHADOW + "/merge_requests",
        (call, _) -> {
          var request =
              openInShadow(
                  call.body().path("source_branch").asString(),
                  call.body().path("target_branch").asString(),
                  call.body().path("description").asString());
          var reply = Reply.ok(request.deepCopy());
          request.set("head_pipeline", runPipeline(current(request).path("sha").asString()));
          return reply;
        });
    route(
        "GET " + IN_SHADOW + "/pipelines/(\\d+)/jobs",
        (call, route) ->
            page(
                call,
                List.of(
                    object(
                        "id",
                        Integer.valueOf(route.group(1)),
                        "status",
                        "failed",
                        "failure_reason",
                        "script_failure"))));
    route(
        "GET " + IN_SHADOW + "/jobs/(\\d+)/trace",
        (_, route) ->
            Reply.ok(Objects.requireNonNull(jobs.get(Integer.valueOf(route.group(1)))).out()));
  }

  private void routeFlows() {
    route(
        "POST /api/graphql",
        (_, _) -> {
          var nodes =
              catalog.stream()
                  .map(name ->
                      object(
                          "id",
                          "gid://gitlab/AiCatalogItemConsumer/" + (catalog.indexOf(name) + 1),
                          "item",
                          object("name", name)));
          return Reply.ok(
              object("data", object("aiCatalogConfiguredItems", object("nodes", nodes.toList()))));
        });
    route(
        START,
        (call, _) -> {
          if (!call.body().path("project_id").asString().equals("2")
              || !shadow.branches().containsKey(call.body().path("source_branch").asString())) {
            return Reply.error(400, "No such project or branch");
          }
          sessions.add(new FlowSession(this, call.body()));
          var names =
              call.body()
                  .path("agent_privileges")
                  .valueStream()
                  .map(id -> PRIVILEGES.get(id.asInt() - 1));
          return new Reply(
              201,
              Map.of(),
              object(
                  "id",
                  sessions.size(),
                  "status",
                  "created",
                  "agent_privileges_names",
                  names.toList()));
        });
    route(
        SESSION,
        (_, route) -> {
          var session = sessions.get(Integer.parseInt(route.group(1)) - 1);
          if (!session.status().equals("created")) {
            return Reply.ok(object("status", session.status()));
          }
          session.setStatus("finished");
          flow.accept(session);
          return Reply.ok(object("status", "running"));
        });
    route(
        SESSION + "/trace\\.jsonl",
        (_, route) -> Reply.ok(sessions.get(Integer.parseInt(route.group(1)) - 1).trace()));
  }

  /// Runs the one job of the file that `ci_config_path` names, as `PATH@PROJECT:BRANCH`.
  private ObjectNode runPipeline(String commit) {
    var place = settings.path("ci_config_path").asString().split("@" + SHADOW + ":", -1);
    var definition =
        JSON.readTree(shadow.read(place[1], place[0]).orElseThrow().replaceAll("(?m)^#.*", ""));
    var job = shadow.runJob(commit, definition.iterator().next());
    var pipeline =
        add("pipelines", object("sha", commit, "status", job.exit() == 0 ? "success" : "failed"));
    jobs.put(pipeline.path("id").asInt(), job);
    return pipeline;
  }

  private ObjectNode add(String kind, ObjectNode item) {
    int number = numbers.incrementAndGet();
    table(kind)
        .put(
            number,
            item.put("id", number)
                .put("iid", number)
                .put("web_url", shadowUrl + "/-/" + kind + "/" + number));
    return item;
  }

  private ObjectNode current(ObjectNode item) {
    var tip =
        item.has("source_branch")
            ? shadow.branches().get(item.path("source_branch").asString())
            : null;
    return tip == null ? item : item.put("sha", tip);
  }

  private Map<Integer, ObjectNode> table(String kind) {
    return Objects.requireNonNull(items.get(kind));
  }
}
