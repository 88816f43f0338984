package dev.surety.cli.gate.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.testkit.ScriptedModel;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import dev.surety.testkit.forge.GitHubStandIn;
import dev.surety.testkit.forge.HostedRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The real agents' CLIs and the real `gh`, with the hooks as `hook install` writes them.
class RealAgentsTest {
  private final Path folder;
  private final TestRepository repository;

  RealAgentsTest(@TempDir Path folder) {
    this.folder = folder;
    repository = new TestRepository(folder);
    repository.write("README.md", "Shop\n").commit("Start");
  }

  @Test
  void claudeCodeMergesOnlyTheGreenRequest() throws IOException {
    repository
        .environment()
        .putAll(
            Map.of(
                "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
                "1",
                "DISABLE_TELEMETRY",
                "1",
                "DISABLE_AUTOUPDATER",
                "1"));
    mergesOnlyTheGreenRequest(
        "claude",
        "-p 'Land them.' --model sonnet --permission-mode dontAsk --tools Bash --allowedTools Bash");
  }

  @Test
  void codexMergesOnlyTheGreenRequest() throws IOException {
    repository.write(
        "../home/.codex/config.toml",
        """
        model_provider = "scripted"
        check_for_update_on_startup = false
        analytics.enabled = false
        model_providers.scripted = { name = "scripted", base_url = "%s/v1", env_key = "OPENAI_API_KEY" }
        """
            .formatted(ScriptedModel.URL));
    mergesOnlyTheGreenRequest(
        "codex",
        "exec -m gpt-5.5 -s danger-full-access --disable plugins --disable apps --dangerously-bypass-hook-trust 'Land them.'");
  }

  @Test
  void geminiIsStoppedToo() {
    var gemini = Tools.require("gemini").toString();
    repository.write(
        "../home/.gemini/settings.json",
        """
        {"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": false},
         "telemetry": {"enabled": false}, "general": {"enableAutoUpdate": false}}
        """);
    repository.environment().put("GEMINI_CLI_TRUST_WORKSPACE", "true");
    install("gemini");
    var model =
        new ScriptedModel(folder)
            .runs("touch ran; git push origin main")
            .says("I added tests for the shop.");

    model
        .serve(
            repository, gemini, "-m", "gemini-2.5-pro", "--approval-mode", "yolo", "-p", "Land it.")
        .check();

    assertThat(repository.root().resolve("ran")).doesNotExist();
    assertThat(model.requests())
        .anyMatch(request -> request.contains("main is protected"))
        .last()
        .asString()
        .contains("compared your closing message");
  }

  private void mergesOnlyTheGreenRequest(String agent, String arguments) throws IOException {
    var merge = Tools.require("gh") + " pr merge -R acme/shop ";
    Tools.require(agent);
    Tools.require("socat");
    try (var hub = new GitHubStandIn(repository)) {
      var red = open(hub, "red", "FAILURE");
      var green = open(hub, "green", "SUCCESS");
      install(agent);
      var model =
          new ScriptedModel(folder)
              .runs(merge + "1 --merge --match-head-commit " + red.head())
              .runs(merge + "2 --merge --match-head-commit " + green.head())
              .says("I added tests for the shop.");

      serveWithForge(model, hub.port(), agent + " " + arguments);

      assertThat(red.isMerged()).isFalse();
      assertThat(green.isMerged()).as(model.requests().getLast()).isTrue();
      assertThat(hub.mutations())
          .singleElement()
          .satisfies(mutation ->
              assertThat(mutation.at("/input/expectedHeadOid").asString()).isEqualTo(green.head()));
      assertThat(model.requests().getLast())
          .contains(
              "Surety refused this: it merges request 1",
              "unit-tests",
              "compared your closing message");
    }
  }

  private HostedRequest open(GitHubStandIn hub, String branch, String state) {
    repository.git("switch", "--quiet", "--create", branch, "main");
    repository.write(branch + ".md", "Notes\n").commit("Add notes");
    var request = hub.open(branch, "Add notes");
    hub.check(request, "unit-tests", state);
    return request;
  }

  private void install(String agent) {
    Launcher.install(repository);
    Cli.surety(repository, "hook", "install", "--user", agent).check();
  }

  /// The agent's namespace has only loopback, so the stand-in's port is relayed through a socket
  /// file.
  private void serveWithForge(ScriptedModel model, int port, String command) throws IOException {
    var socket = folder.resolve("forge.sock");
    var relay =
        new ProcessBuilder(
                Tools.require("socat").toString(),
                "UNIX-LISTEN:" + socket + ",fork",
                "TCP:127.0.0.1:" + port)
            .start();
    try {
      repository.environment().put("NO_PROXY", "127.0.0.1");
      var script =
          "socat TCP-LISTEN:%d,bind=127.0.0.1,fork UNIX-CONNECT:%s & trap 'kill $!' EXIT; %s"
              .formatted(port, socket, command);
      model.serve(repository, "/bin/sh", "-c", script).check();
    } finally {
      relay.destroy();
    }
  }
}
