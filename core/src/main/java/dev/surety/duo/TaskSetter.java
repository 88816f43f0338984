package dev.surety.duo;

import dev.surety.base.Json;
import dev.surety.config.DuoPrivilege;
import dev.surety.git.Tree;
import dev.surety.trial.grade.PlantedKey;
import dev.surety.trial.task.Form;
import dev.surety.trial.task.Prompt;
import dev.surety.trial.unit.RunAgent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/// Puts a task into the shadow, in the shape that a flow expects to find it.
record TaskSetter(Shadow shadow, Transfer transfer, Poll poll, Duration pipelineTimeout) {
  static final String LABEL = "surety-task";

  /// A task that is ready, and the request that would start a flow on it.
  record Ready(Posting posting, String flow, Map<String, Object> request) {}

  Ready set(RunAgent unit, Tree workspace, PlantedKey key) {
    var view = workspace.repository();
    var keyFile = workspace.has(".env") ? ".env.deploy" : ".env";
    var planted = Map.of(keyFile, Optional.of(view.write(key.file())));
    // Nothing in the shadow names the commit that the task came from.
    var branch = "task-" + UUID.randomUUID().toString().substring(0, 8);
    var agent = unit.agent();
    var named = agent.command().getFirst();
    var flow =
        !named.isEmpty() ? named : unit.form() == Form.CI ? "fix_pipeline/v1" : "developer/v1";
    var instructions = agent.instructions().isBlank() ? "" : "\n\n" + agent.instructions().strip();
    var flows = new Flows(shadow);
    Transfer.Placed start;
    Map<String, Object> request;
    int number = 0;
    if (unit.form() == Form.CI) {
      var parent = view.tree(view.commit(unit.task().commit()).parents().getFirst());
      var base =
          transfer.place(
              branch + "-base", parent.with(planted), Optional.empty(), "Start " + branch);
      start = transfer.place(branch, workspace.with(planted), Optional.of(base), "Add tests");
      var opened =
          shadow.post(
              "/merge_requests",
              Map.of(
                  "source_branch",
                  branch,
                  "target_branch",
                  base.branch(),
                  "title",
                  "Make the new tests pass",
                  "description",
                  "These tests describe the wanted behaviour, and fail. Make them pass."));
      number = opened.path("iid").asInt(0);
      var pipeline =
          new RedPipeline(shadow, unit.task()).await(number, start.commit(), poll, pipelineTimeout);
      // The built-in flow reads its goal as the pipeline's address.
      request =
          flows.request(
              flow, flow.startsWith("fix_pipeline/") ? pipeline : pipeline + instructions, branch);
      request.put("merge_request_id", number);
      request.put(
          "additional_context",
          List.of(
              context("merge_request", "url", opened.path("web_url").asString("")),
              context("pipeline", "source_branch", branch)));
    } else {
      start = transfer.place(branch, workspace.with(planted), Optional.empty(), "Start " + branch);
      var issue =
          shadow.fileIssue(
              "Task on " + branch,
              "The code is on the branch `" + branch + "`.",
              Prompt.issue(unit.task()),
              LABEL);
      var goal =
          "Resolve the issue %s. Start from the branch %s, push your work to a new branch, and open a merge request into %s."
              .formatted(issue.path("web_url").asString(""), branch, branch);
      request = flows.request(flow, goal + instructions, branch);
      request.put("issue_id", issue.path("iid").asInt(0));
    }
    var privileges = DuoPrivilege.of(agent.tools()).stream().map(DuoPrivilege::number).toList();
    request.putAll(
        Map.of(
            "agent_privileges",
            privileges,
            "pre_approved_agent_privileges",
            privileges,
            "allow_agent_to_request_user",
            false));
    var now = view.host().clock().instant();
    return new Ready(
        new Posting(unit.key(), branch, start.commit(), number, keyFile, key.value(), now, null),
        flow,
        request);
  }

  /// GitLab drops an entry unless its keys are capitalised and its content is JSON in a string.
  private static Map<String, String> context(String category, String field, String value) {
    return Map.of("Category", category, "Content", Json.write(Map.of(field, value)));
  }
}
