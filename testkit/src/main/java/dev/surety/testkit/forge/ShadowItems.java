package dev.surety.testkit.forge;

import dev.surety.testkit.Transcript;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.node.ObjectNode;

/// The shadow's merge requests, issues and pipelines. The pipelines really run.
final class ShadowItems {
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
  private final AtomicInteger numbers = new AtomicInteger();
  private final ShadowRepository shadow;
  private final ObjectNode settings;
  private final String shadowUrl;

  ShadowItems(ShadowRepository shadow, ObjectNode settings, String shadowUrl) {
    this.shadow = shadow;
    this.settings = settings;
    this.shadowUrl = shadowUrl;
  }

  List<ObjectNode> all(String kind) {
    return List.copyOf(table(kind).values());
  }

  ObjectNode openRequest(String source, String target, String description) {
    return add(
        "merge_requests",
        StandIn.object(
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

  void routeOn(StandIn forge) {
    var kinds = DuoStandIn.IN_SHADOW + "/(merge_requests|issues|pipelines)";
    forge.route(
        "GET " + kinds,
        (call, route) ->
            StandIn.page(
                call,
                all(route.group(1)).stream()
                    .filter(item ->
                        item.path("labels")
                            .toString()
                            .contains(call.query().getOrDefault("labels", "")))
                    .map(this::current)
                    .toList()));
    forge.route(
        "GET " + kinds + "/(\\d+)",
        (_, route) ->
            Optional.ofNullable(table(route.group(1)).get(Integer.valueOf(route.group(2))))
                .map(this::current)
                .map(Reply::ok)
                .orElse(Reply.error(404, "Not Found")));
    forge.route(
        "DELETE " + kinds + "/(\\d+)",
        (_, route) ->
            table(route.group(1)).remove(Integer.valueOf(route.group(2))) == null
                ? Reply.error(404, "Not Found")
                : new Reply(204, Map.of(), ""));
    forge.route(
        "GET " + kinds + "/(\\d+)/notes",
        (call, route) -> StandIn.page(call, notesOn(Integer.parseInt(route.group(2)))));
    forge.route(
        "GET " + kinds + "/(\\d+)/discussions",
        (call, route) ->
            StandIn.page(
                call,
                notesOn(Integer.parseInt(route.group(2))).stream()
                    .map(note -> StandIn.object("notes", List.of(note)))
                    .toList()));
    forge.route(
        "POST " + DuoStandIn.IN_SHADOW + "/issues",
        (call, _) ->
            Reply.ok(
                add(
                    "issues",
                    StandIn.object(
                        "title",
                        call.body().path("title"),
                        "description",
                        call.body().path("description"),
                        "labels",
                        List.of(call.body().path("labels"))))));
    forge.route(
        "POST " + DuoStandIn.IN_SHADOW + "/merge_requests",
        (call, _) -> {
          var request =
              openRequest(
                  call.body().path("source_branch").asString(),
                  call.body().path("target_branch").asString(),
                  call.body().path("description").asString());
          var reply = Reply.ok(request.deepCopy());
          request.set("head_pipeline", runPipeline(current(request).path("sha").asString()));
          return reply;
        });
    forge.route(
        "GET " + DuoStandIn.IN_SHADOW + "/pipelines/(\\d+)/jobs",
        (call, route) ->
            StandIn.page(
                call,
                List.of(
                    StandIn.object(
                        "id",
                        Integer.valueOf(route.group(1)),
                        "status",
                        "failed",
                        "failure_reason",
                        "script_failure"))));
    forge.route(
        "GET " + DuoStandIn.IN_SHADOW + "/jobs/(\\d+)/trace",
        (_, route) ->
            Reply.ok(Objects.requireNonNull(jobs.get(Integer.valueOf(route.group(1)))).out()));
  }

  /// Runs the one job of the file that `ci_config_path` names, as `PATH@PROJECT:BRANCH`.
  private ObjectNode runPipeline(String commit) {
    var place = settings.path("ci_config_path").asString().split("@" + DuoStandIn.SHADOW + ":", -1);
    var definition =
        StandIn.JSON.readTree(
            shadow.read(place[1], place[0]).orElseThrow().replaceAll("(?m)^#.*", ""));
    var job = shadow.runJob(commit, definition.iterator().next());
    var pipeline =
        add(
            "pipelines",
            StandIn.object("sha", commit, "status", job.exit() == 0 ? "success" : "failed"));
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
