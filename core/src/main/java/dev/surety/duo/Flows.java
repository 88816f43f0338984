package dev.surety.duo;

import dev.surety.base.UserError;
import dev.surety.forge.ForgeError;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// GitLab's Flows API, for sessions in the shadow.
record Flows(Shadow shadow) {
  private static final String ROOT = "/ai/duo_workflows/workflows";
  private static final int GOAL_LIMIT = 16_384;
  private static final String CATALOG =
      """
      query($project: ProjectID!, $after: String) {
        aiCatalogConfiguredItems(projectId: $project, first: 100, after: $after) {
          nodes { id item { name } }
          pageInfo { hasNextPage endCursor }
        }
      }\
      """;

  /// A started flow.
  ///
  /// @param privileges those that GitLab granted, which may be fewer than were asked for
  record Session(long id, String flow, List<String> privileges) {}

  static boolean isBuiltIn(String flow) {
    return flow.matches("\\w+/(v\\d+|experimental)");
  }

  /// The body of a start request, to which the caller adds what its flow reads.
  Map<String, Object> request(String flow, String goal, String branch) {
    if (goal.length() > GOAL_LIMIT) {
      throw new UserError(
          "A flow's goal may have " + GOAL_LIMIT + " characters, and this has " + goal.length(),
          "Shorten the agent's instructions.");
    }
    var body = new LinkedHashMap<String, Object>();
    body.put("project_id", Long.toString(shadow.id()));
    body.putAll(naming(flow));
    body.putAll(
        Map.of(
            "goal",
            goal,
            "source_branch",
            branch,
            "start_workflow",
            true,
            "environment",
            "ambient"));
    return body;
  }

  /// The field by which a request names this flow. Refuses one that the shadow cannot run.
  Map<String, Object> naming(String flow) {
    return isBuiltIn(flow)
        ? Map.of("workflow_definition", flow)
        : Map.of(
            "ai_catalog_item_consumer_id",
            flow.matches("\\d{1,18}") ? Long.parseLong(flow) : consumer(flow));
  }

  /// Sends the request once.
  Session start(String flow, Map<String, Object> request) {
    var reply = shadow.api().send("POST", ROOT, request);
    if (!reply.path("id").isIntegralNumber()) {
      throw new UserError(
          "GitLab's answer to a start request names no session", "See " + sessionsUrl() + ".");
    }
    var granted = reply.path("agent_privileges_names").valueStream().map(name -> name.asString(""));
    return new Session(reply.path("id").asLong(), flow, granted.toList());
  }

  /// Whether a start request that failed so has certainly made no session. A 422 comes after one is
  /// made.
  static boolean startedNothing(ForgeError error) {
    return error.isRefusal() && error.status() != 422 && error.status() != 408;
  }

  String status(Session session) {
    return shadow.api().get(ROOT + "/" + session.id()).path("status").asString("");
  }

  String trace(Session session) {
    return shadow.api().getText(ROOT + "/" + session.id() + "/trace.jsonl");
  }

  String sessionsUrl() {
    return shadow.project().url() + "/-/automate/agent-sessions";
  }

  private long consumer(String name) {
    var variables = new HashMap<>(Map.of("project", "gid://gitlab/Project/" + shadow.id()));
    var pages = shadow.api().pages("The list of catalog flows");
    while (pages.allowAnother()) {
      var items = shadow.api().graphQl(CATALOG, variables).path("aiCatalogConfiguredItems");
      for (var node : items.path("nodes")) {
        var id = node.path("id").asString("").replaceFirst(".*/", "");
        if (node.at("/item/name").asString("").equals(name) && id.matches("\\d{1,18}")) {
          return Long.parseLong(id);
        }
      }
      if (!items.at("/pageInfo/hasNextPage").asBoolean(false)) {
        break;
      }
      variables.put("after", items.at("/pageInfo/endCursor").asString(""));
    }
    throw new UserError(
        "No catalog flow named " + name + " is enabled in " + shadow.project().path(),
        "Enable it there from the AI Catalog, or correct its name.");
  }
}
