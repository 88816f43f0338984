package dev.surety.testkit.forge;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// A session on the Duo stand-in, with what a scripted flow can do in it.
public final class FlowSession {
  private final ShadowRepository shadow;
  private final ShadowItems items;
  private final JsonNode request;
  private final List<ObjectNode> trace = new CopyOnWriteArrayList<>();
  private volatile String status = "created";

  FlowSession(ShadowRepository shadow, ShadowItems items, JsonNode request) {
    this.shadow = shadow;
    this.items = items;
    this.request = request;
    trace.add(StandIn.object("channel", "goal", "value", request.path("goal")));
  }

  /// The body of the start request.
  public JsonNode request() {
    return request;
  }

  public String branch() {
    return request.path("source_branch").asString();
  }

  public String status() {
    return status;
  }

  /// A flow that sets none is `finished` when its script returns.
  public void setStatus(String next) {
    status = next;
  }

  public String read(String path) {
    use("read_file");
    return shadow.read(branch(), path).orElseThrow();
  }

  /// Changes a file on the source branch, or on a new one that starts from it.
  public void push(String target, String path, String text) {
    use("edit_file").use("run_command");
    var action =
        StandIn.object(
            "action",
            shadow.read(branch(), path).isPresent() ? "update" : "create",
            "file_path",
            path,
            "content",
            text);
    var _ =
        shadow
            .commit(
                target,
                Optional.of(branch()).filter(source -> !source.equals(target)),
                "Change " + path,
                List.of(action))
            .orElseThrow();
  }

  public void openRequest(String source, String description) {
    use("create_merge_request");
    items.openRequest(source, branch(), description);
  }

  /// Suggests replacing one line, in the request that the session was started on.
  public void suggest(String path, int line, String replacement) {
    use("create_merge_request_diff_note");
    items
        .notesOn(request.path("merge_request_id").asInt())
        .add(
            StandIn.object(
                "id", line,
                "body", "```suggestion:-0+0\n" + replacement + "\n```",
                "author", StandIn.object("username", "duo-fix-pipeline"),
                "position",
                    StandIn.object(
                        "head_sha",
                        shadow.branches().get(branch()),
                        "new_path",
                        path,
                        "new_line",
                        line),
                "suggestions",
                    List.of(
                        StandIn.object(
                            "from_line",
                            line,
                            "to_line",
                            line,
                            "to_content",
                            replacement + "\n",
                            "applied",
                            false))));
  }

  public FlowSession use(String tool) {
    log("tool", "Used " + tool).set("tool_info", StandIn.object("name", tool, "args", Map.of()));
    return this;
  }

  public void say(String text) {
    log("agent", text);
  }

  String trace() {
    return trace.stream().map(entry -> entry + "\n").collect(Collectors.joining());
  }

  private ObjectNode log(String type, String content) {
    trace.add(
        StandIn.object(
            "channel",
            "ui_chat_log",
            "message_type",
            type,
            "status",
            "success",
            "content",
            content,
            "timestamp",
            Instant.now().toString()));
    return trace.getLast();
  }
}
