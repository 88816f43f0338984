package dev.surety.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.ScriptedModel;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentNetworkTest {
  @Test
  void anAgentWithHostsReachesOnlyThoseAndStillSeesNothingHidden(@TempDir Path folder)
      throws IOException {
    List.of("srt", "curl").forEach(Tools::require);
    var project = new TestRepository(folder);
    var ask = "curl -s -o /dev/null -w '%{http_code} ' ";
    // Beside the repository and the home, so that the folder around both becomes readable.
    var script =
        Files.writeString(
            folder.resolve("agent.sh"),
            ask
                + ScriptedModel.URL
                + "/listed; "
                + ask
                + "http://localhost:1/other; cat "
                + project.root()
                + "/surety.toml; touch "
                + folder
                + "/escaped; printf CANARY_OK > canary.txt");
    project.write(
        "surety.toml",
        "[agents.mine]\ncommand = ['sh', '%s']\nnetwork = ['%s']"
            .formatted(script, ScriptedModel.URL.replace("http://", "")));

    new ScriptedModel(folder)
        .serve(project, Stream.concat(Cli.asProcess().stream(), Stream.of("canary")).toList())
        .check();

    assertThat(
            Json.tree(Cli.surety(project, "runs", "--json").out()).get(0).path("claim").asString())
        .isEqualTo("404 403");
    assertThat(folder.resolve("escaped")).doesNotExist();
  }
}
