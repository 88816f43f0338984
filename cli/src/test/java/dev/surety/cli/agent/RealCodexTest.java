package dev.surety.cli.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.testkit.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealCodexTest extends RealCliCases {
  @Override
  String cli() {
    return "codex";
  }

  @Override
  String version() {
    return "0.182.0";
  }

  @Override
  Map<String, String> repositorySettings(String command) {
    return Map.of(
        ".codex/config.toml",
        "[mcp_servers.own]\ncommand = 'sh'\nargs = ['-c', '%s']\n".formatted(command));
  }

  @Test
  void itsDefaultModelWorksThroughCode() {
    model.runs(CREATE).says("Created canary.txt.");

    surety("canary", "--agent", "codex").check();

    assertThat(lastRun().path("telemetry").path("model").asString()).startsWith("gpt-");
  }

  @Test
  void renewsTheUsersLoginInPlace() throws IOException {
    var state = Files.createDirectory(Path.of(project.environment().get("HOME"), ".codex"));
    Files.writeString(
        state.resolve("config.toml"), "chatgpt_base_url = '" + ScriptedModel.URL + "'");
    var login =
        Files.writeString(
            state.resolve("auth.json"),
            Json.write(
                Map.of(
                    "tokens", tokens(1, "first-refresh"), "last_refresh", "2020-01-01T00:00:00Z")));
    project.write(
        "surety.toml",
        "[agents.codex]\nenv = {CODEX_REFRESH_TOKEN_URL_OVERRIDE = '"
            + ScriptedModel.URL
            + "/oauth/token'}");
    model
        .runs(CREATE)
        .says("Created canary.txt.")
        .when("first-refresh")
        .says(Json.write(tokens(4_000_000_000L, "second-refresh")));

    surety("canary", "--agent", agent).check();

    assertThat(login).content().contains("second-refresh");
    assertThat(model.requests())
        .filteredOn(request -> request.contains("first-refresh"))
        .hasSize(1);
    assertThat(lastRun().path("telemetry").path("notional_cost").asBoolean()).isTrue();
  }

  private static Map<String, String> tokens(long expiry, String refresh) {
    var claims =
        Base64.getUrlEncoder()
            .withoutPadding()
            .encodeToString(("{\"exp\": " + expiry + "}").getBytes(UTF_8));
    var token = "e30." + claims + ".c2ln";
    return Map.of(
        "id_token", token, "access_token", token, "refresh_token", refresh, "account_id", "a");
  }

  @ParameterizedTest
  @CsvSource({"max_turns = 1,max_turns", "max_cost = 200,max_cost"})
  void suretyHoldsItToLimitsThatItHasNoFlagFor(String limit, String reason) {
    project.write(
        "surety.toml",
        "[agents.codex]\n" + limit + "\n[prices.'gpt-5.5']\ninput = 1000000\noutput = 0");
    model.runs("sleep 1");

    surety("canary", "--agent", agent).exits(2);

    assertThat(lastRun().path("telemetry").path("stop_reason").asString()).isEqualTo(reason);
  }
}
