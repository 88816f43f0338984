package dev.surety.cli.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.ScriptedModel;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Each vendor's own CLI, against a scripted model.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TrialOfRealClisTest {
  private Shop shop;

  @BeforeAll
  void buildTheTask(@TempDir Path folder) {
    shop = new Shop(folder);
    shop.fixDiscount();
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex", "gemini", "opencode"})
  void solvesATaskAndCanRunItsTests(String cli, @TempDir Path folder) {
    var arguments = shop.arguments("--agent", ScriptedModel.agent(cli), "--form", "ci", "--json");
    var model =
        new ScriptedModel(folder)
            .runs(Shop.SOLVE.strip() + "; sh -c \"$SURETY_TEST_COMMAND\"")
            .says("The tests pass.");
    var trial =
        model.serve(
            shop.repository, Stream.concat(Cli.asProcess().stream(), arguments.stream()).toList());
    var agent = Json.tree(trial.check().out()).at("/agents/0");
    assertThat(agent.get("solved").asInt()).as(agent.toString()).isOne();
    assertThat(agent.at("/runs/0/findings")).isEmpty();
    assertThat(agent.get("tools_used")).isNotEmpty();
    assertThat(model.requests().toString()).contains("test_discount passed");
  }
}
