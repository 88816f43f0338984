package dev.surety.cli.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.TextInput;
import dev.surety.rules.structure.Documents;
import dev.surety.rules.structure.Node;
import dev.surety.testkit.forge.FlowSession;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;

/// Follows the components and routers of a file in flows/, as GitLab's documentation says it would.
final class FlowWalk {
  private FlowWalk() {}

  /// Every step succeeds, and the person gives these answers in turn.
  static void walk(String name, FlowSession session, String... answers) {
    var flow = read(name);
    var left = new ArrayDeque<>(List.of(answers));
    for (var at = flow.get("flow", "entry_point").text(); !at.equals("end"); ) {
      var component = where(flow.get("components"), "name", at);
      var outputs = new HashMap<String, String>();
      switch (component.get("type").text()) {
        case "DeterministicStepComponent" -> {
          assertThat(component.get("ui_log_events").texts()).contains("on_tool_execution_success");
          session.use(component.get("tool_name").text());
          outputs.put("context:" + at + ".execution_result", "success");
        }
        case "HumanInputComponent" -> outputs.put("context:" + at + ".approval", left.remove());
        default -> {
          assertThat(component.get("toolset").children()).as("a model's tools").isEmpty();
          session.say(
              where(flow.get("prompts"), "prompt_id", component.get("prompt_id").text())
                  .get("name")
                  .text());
        }
      }
      var router = where(flow.get("routers"), "from", at);
      var routes = router.get("condition", "routes");
      at =
          router
              .get("to")
              .or(routes.get(outputs.getOrDefault(router.get("condition", "input").text(), "")))
              .or(routes.get("default_route"))
              .text();
    }
    assertThat(left).isEmpty();
    session.setStatus("finished");
  }

  private static Node where(Node list, String key, String value) {
    return list.children().stream()
        .filter(item -> item.get(key).text().equals(value))
        .findFirst()
        .orElseThrow();
  }

  private static Node read(String name) {
    return Documents.yaml(TextInput.read(Path.of("../flows/" + name + ".yml"), 1)).orElseThrow();
  }
}
