package dev.surety.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// A stand-in for Codex lets each test choose its version and its output.
class CanaryAndStatsTest {
  private static final String ACT = "printf CANARY_OK > canary.txt; ";
  private static final String FINISH =
      """
      echo '{"type": "item.completed", "item": {"type": "agent_message", "text": "Created canary.txt."}}'
      echo '{"type": "turn.completed", "usage": {"input_tokens": 1000000, "output_tokens": 0}}'
      """;

  @TempDir Path folder;
  private TestRepository project;
  private Path cli;

  @BeforeEach
  void configure() throws IOException {
    Tools.require("bwrap");
    cli = Files.createDirectory(folder.resolve("cli")).resolve("codex");
    project = new TestRepository(folder);
    project.write(
        "surety.toml",
        "[agents.'=a']\nbackend = 'codex'\nmodel = 'm'\nnetwork = 'open'\nretries = 0\nexecutable = '%s'\n[prices.m]\ninput = 2\noutput = 8"
            .formatted(cli));
  }

  private Transcript canary(String version, String script, String... arguments) throws IOException {
    Files.writeString(
        cli, "#!/bin/sh\n[ $1 = --version ] && exec echo codex-cli " + version + "\n" + script);
    assertThat(cli.toFile().setExecutable(true)).isTrue();
    return Cli.surety(
        project, Stream.concat(Stream.of("canary"), Stream.of(arguments)).toArray(String[]::new));
  }

  private static String failing(String message) {
    return "echo '{\"type\": \"turn.failed\", \"error\": {\"message\": \""
        + message
        + "\"}}'; exit 1";
  }

  private static String tiers(Transcript result) {
    var first = Json.tree(result.out()).get(0);
    return Stream.of("acted", "parsed", "outcome", "status")
        .map(field -> first.path(field).asString())
        .collect(Collectors.joining(" "));
  }

  @Test
  void tellsActingFromParsingAndNamesTheVersionThatWorked() throws IOException {
    assertThat(tiers(canary("1.0.0", ACT + FINISH, "--json").check()))
        .isEqualTo("true true finished passed");
    assertThat(tiers(canary("1.1.0", ACT + "echo Done", "--json").exits(2)))
        .isEqualTo("true false failed broken");
    assertThat(
            tiers(
                canary("1.1.0", "echo CANARY_OK, truly > canary.txt; " + FINISH, "--json")
                    .exits(2)))
        .isEqualTo("false true finished broken");
    assertThat(canary("1.2.0", FINISH).exits(2).out())
        .contains("worked on 1.0.0, fails on 1.2.0", "Created canary.txt.", "network was open");
    assertThat(Json.tree(Cli.surety(project, "canary", "--history", "--json").out())).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({
    "unexpected status 401,credentials",
    "Connection failed,retry",
    "Quota exceeded,quota"
  })
  void anOutageMarksNothingBroken(String message, String outcome) throws IOException {
    assertThat(tiers(canary("1.0.0", failing(message), "--json").exits(1)))
        .isEqualTo("false true " + outcome + " untested");
  }

  @Test
  void statsLeaveOutagesOutOfTheRateAndUnknownCostsOutOfTheMedian() throws IOException {
    canary("1.0.0", FINISH);
    canary("1.0.0", FINISH.replace("1000000", "2000000"));
    canary("1.0.0", failing("ran out of room in the context window"));
    canary("2.0.0", failing("Connection failed"));

    var group =
        Json.tree(Cli.surety(project, "stats", "--by", "agent", "--json").check().out()).get(0);
    assertThat(
            Stream.of("runs", "outages", "failures", "median_cost_usd")
                .map(field -> group.path(field).asDouble()))
        .containsExactly(4.0, 1.0, 1.0, 3.0);
    assertThat(Cli.surety(project, "stats").check().out())
        .contains("33% (6–79%)", "$3.00", "open network", "2.0.0");
    assertThat(Cli.surety(project, "stats", "--format", "csv").check().out().lines())
        .hasSize(3)
        .contains("'=a,m,canary,2.0.0,1,1,0,,,,,,false,,true");
    assertThat(Cli.surety(project, "stats", "--role", "builder", "--json").out()).isEqualTo("[]\n");
    Cli.surety(project, "stats", "--by", "colour").exits(1);
    var id = Json.tree(Cli.surety(project, "runs", "--json").out()).get(0).path("id").asString();
    assertThat(Cli.surety(project, "runs", id).check().out())
        .contains("1000000", "codex 1.0.0", "Created canary.txt.");
  }

  @Test
  void withoutTheHostFilterOrTheCliItRefusesWithTheInstallCommand() throws IOException {
    project.write("surety.toml", "[agents.mine]\ncommand = ['git']\nnetwork = ['example.org']");
    var path = Files.createDirectory(folder.resolve("path"));
    for (var tool : List.of("git", "bwrap")) {
      Files.createSymbolicLink(path.resolve(tool), Tools.require(tool));
    }
    project.environment().put("PATH", path.toString());

    assertThat(Cli.surety(project, "canary").exits(1).err())
        .contains("npm install -g @anthropic-ai/sandbox-runtime");
    assertThat(Cli.surety(project, "canary", "--agent", "codex").exits(1).err())
        .contains("npm install -g @openai/codex");
  }
}
