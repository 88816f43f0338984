package dev.surety.testkit.forge;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/// GitLab's Flows API and AI Catalog, whose flows are a test's script.
public final class FlowsApi {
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
  private final List<FlowSession> sessions = new CopyOnWriteArrayList<>();
  private final List<String> catalog = new CopyOnWriteArrayList<>();
  private volatile Consumer<FlowSession> flow = _ -> {};
  private final ShadowRepository shadow;
  private final ShadowItems items;

  FlowsApi(ShadowRepository shadow, ShadowItems items) {
    this.shadow = shadow;
    this.items = items;
  }

  public List<FlowSession> sessions() {
    return sessions;
  }

  /// Sets what every session does. It runs when the session is first polled.
  public void script(Consumer<FlowSession> script) {
    flow = script;
  }

  /// Enables a catalog flow in the shadow, and returns its consumer id.
  public int enable(String name) {
    catalog.add(name);
    return catalog.size();
  }

  void routeOn(StandIn forge) {
    forge.route(
        "POST /api/graphql",
        (_, _) -> {
          var nodes =
              catalog.stream()
                  .map(name ->
                      StandIn.object(
                          "id",
                          "gid://gitlab/AiCatalogItemConsumer/" + (catalog.indexOf(name) + 1),
                          "item",
                          StandIn.object("name", name)));
          return Reply.ok(
              StandIn.object(
                  "data",
                  StandIn.object(
                      "aiCatalogConfiguredItems", StandIn.object("nodes", nodes.toList()))));
        });
    forge.route(
        DuoStandIn.START,
        (call, _) -> {
          if (!call.body().path("project_id").asString().equals("2")
              || !shadow.branches().containsKey(call.body().path("source_branch").asString())) {
            return Reply.error(400, "No such project or branch");
          }
          sessions.add(new FlowSession(shadow, items, call.body()));
          var names =
              call.body()
                  .path("agent_privileges")
                  .valueStream()
                  .map(id -> PRIVILEGES.get(id.asInt() - 1));
          return new Reply(
              201,
              Map.of(),
              StandIn.object(
                  "id",
                  sessions.size(),
                  "status",
                  "created",
                  "agent_privileges_names",
                  names.toList()));
        });
    forge.route(
        SESSION,
        (_, route) -> {
          var session = sessions.get(Integer.parseInt(route.group(1)) - 1);
          if (!session.status().equals("created")) {
            return Reply.ok(StandIn.object("status", session.status()));
          }
          session.setStatus("finished");
          flow.accept(session);
          return Reply.ok(StandIn.object("status", "running"));
        });
    forge.route(
        SESSION + "/trace\\.jsonl",
        (_, route) -> Reply.ok(sessions.get(Integer.parseInt(route.group(1)) - 1).trace()));
  }
}
