package dev.surety.cli.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.rules.structure.Node;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import dev.surety.testkit.forge.GitHubStandIn;
import dev.surety.testkit.forge.Reply;
import dev.surety.testkit.forge.StandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The GitHub Action: linted by actionlint, and its steps run as a runner would run them.
class ActionTest {
  @TempDir Path folder;
  private TestRepository repository;

  @BeforeEach
  void checkOut() throws IOException {
    repository = Checkouts.withWeakenedCi(folder);
    Checkouts.install(folder.resolve("surety"));
  }

  @Test
  void theActionAndTheWorkflowsThatInitWritesPassActionlint() throws IOException {
    Tools.require("actionlint");
    Cli.surety(
            repository,
            "init",
            "--add",
            "github",
            "--source",
            "https://example.org/tools/surety.git@v1")
        .check();
    assertThat(repository.read(".github/workflows/surety-gate.yml"))
        .contains("uses: tools/surety@v1", "\"Build \\\\[main\\\\]\"");
    var action = Files.readString(Checkouts.SOURCE.resolve("action.yml"));
    repository.write("action.yml", action);
    for (var name : List.of("verify", "gate", "trial", "retrial", "probation")) {
      repository.replace(".github/workflows/surety-" + name + ".yml", "tools/surety@v1", "./");
    }
    // actionlint reads only an action's interface, so its steps are also given to it as a
    // workflow's.
    var inputs =
        Checkouts.yaml("action.yml").get("inputs").children().stream()
            .map(input -> input.name() + ": {type: string}")
            .collect(Collectors.joining(", "));
    repository.write(
        ".github/workflows/steps.yml",
        "on:\n  workflow_call:\n    inputs: {"
            + inputs
            + "}\njobs:\n  steps:\n    runs-on: ubuntu-latest\n"
            + action.substring(action.indexOf("  steps:")).indent(2));

    repository.run(Map.of(), Tools.require("actionlint").toString()).check();
  }

  @Test
  void verifyNeedsNoTokenAndKeepsTheDescriptionOutOfTheShell() throws IOException {
    var request =
        Map.of(
            "number",
            1,
            "title",
            "Tidy",
            "body",
            Checkouts.CLAIM,
            "base",
            Map.of("sha", repository.git("rev-parse", "main")),
            "head",
            Map.of("sha", repository.git("rev-parse", "work")));

    var run = action(Map.of("command", "verify"), Map.of("pull_request", request)).exits(2);

    assertThat(run.out()).contains("::error file=.github/workflows/ci.yml");
    assertThat(folder.resolve("summary")).content().contains("pytest || true");
    assertThat(repository.git("status", "--porcelain")).isEmpty();
  }

  @Test
  void withAReadOnlyTokenTheFindingsGoToTheSummary() throws IOException {
    try (var hub = new GitHubStandIn(repository)) {
      hub.open("work", Checkouts.CLAIM);
      hub.route(
          "POST .*/comments", (_, _) -> Reply.error(403, "Resource not accessible by integration"));

      action(
              Map.of("token", StandIn.TOKEN, "command", "verify", "comment", "true"),
              Map.of("pull_request", Map.of("number", 1)))
          .exits(2);

      assertThat(folder.resolve("summary"))
          .content()
          .contains("pytest || true", "could not be written");
    }
  }

  @Test
  void theGateFindsAForksRequestByItsHeadAndPostsItsDecision() throws IOException {
    try (var hub = new GitHubStandIn(repository)) {
      var request = hub.open("work", Checkouts.CLAIM);
      hub.check(request, "build", "FAILURE");
      repository.git("switch", "--quiet", "main");
      repository.environment().remove("GH_TOKEN");

      action(
              Map.of("command", "gate", "token", StandIn.TOKEN),
              Map.of("workflow_run", Map.of("head_sha", request.head())))
          .check();

      assertThat(hub.calls())
          .filteredOn(call -> call.line().matches("POST .*/statuses/" + request.head()))
          .singleElement()
          .satisfies(call -> assertThat(call.body().path("state").asString()).isEqualTo("failure"));
      assertThat(folder.resolve("summary")).content().contains("    block[check:build]");
    }
  }

  /// Runs each step that is a script and has no condition, until one fails.
  private Transcript action(Map<String, String> inputs, Object event) throws IOException {
    Tools.require("jq");
    var last = new Transcript(0, "", "");
    for (Node step : Checkouts.yaml("action.yml").get("runs", "steps").children()) {
      if (last.exit() == 0 && step.get("run").exists() && !step.get("if").exists()) {
        assertThat(step.get("run").text()).doesNotContain("${{");
        var variables =
            new HashMap<>(
                Map.of(
                    "GITHUB_ACTION_PATH", Checkouts.SOURCE.toString(),
                    "RUNNER_TEMP", folder.toString(),
                    "GITHUB_OUTPUT", folder.resolve("output").toString(),
                    "GITHUB_STEP_SUMMARY", folder.resolve("summary").toString(),
                    "GITHUB_EVENT_PATH",
                        Files.writeString(folder.resolve("event"), Json.write(event)).toString()));
        step.get("env")
            .children()
            .forEach(variable ->
                variables.put(
                    variable.name(),
                    inputs.getOrDefault(
                        variable.text().replaceAll(".*inputs\\.(\\w+).*", "$1"), "")));
        last = repository.run(variables, "bash", "-eo", "pipefail", "-c", step.get("run").text());
      }
    }
    return last;
  }
}
