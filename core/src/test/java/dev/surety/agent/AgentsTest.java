package dev.surety.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.surety.agent.backend.Account;
import dev.surety.agent.backend.Backends;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentsTest {
  @TempDir Path home;

  private static Agent agent(String settings) {
    return Agents.resolve(Config.parse("[agents.a]\n" + settings, "test"), "a");
  }

  private Account account(String name, String... variables) {
    var environment = new HashMap<>(Map.of("HOME", home.toString(), "GITHUB_TOKEN", "unrelated"));
    for (int i = 0; i < variables.length; i += 2) {
      environment.put(variables[i], variables[i + 1]);
    }
    var agent = Agents.resolve(Config.DEFAULTS, name);
    return Backends.of(agent).account(agent, new Host(environment, Clock.systemUTC()));
  }

  private void save(String path, String text) throws IOException {
    Files.createDirectories(home.resolve(path).getParent());
    Files.writeString(home.resolve(path), text);
  }

  @ParameterizedTest
  @CsvSource({
    "claude,sonnet",
    "claude:claude-opus-4-1,opus",
    "codex,gpt",
    "codex:o3,gpt",
    "gemini,gemini",
    "opencode,unknown",
    "opencode:anthropic/claude-sonnet-4-5,sonnet",
    "opencode:openai/o3,gpt",
    "opencode:local/own:7b,own:7b",
    "Opus,opus"
  })
  void theFamilyIsTheModelLine(String name, String family) {
    assertThat(Agents.family(Config.DEFAULTS, name)).isEqualTo(family);
  }

  @Test
  void theFingerprintFollowsWhatMakesTheAgent() {
    var plain = "backend = 'claude'\n";
    var others =
        Stream.of(
                "",
                "model = 'opus'",
                "instructions = 'Be brief.'",
                "tools = []",
                "tools = ['Read']")
            .map(more -> agent(plain + more));

    assertThat(others.map(Agent::fingerprint)).doesNotHaveDuplicates();
    assertThat(agent("command = ['a']").fingerprint())
        .isNotEqualTo(agent("command = ['b']").fingerprint());
    assertThat(agent(plain + "timeout = '1m'").fingerprint())
        .isEqualTo(Agents.resolve(Config.DEFAULTS, "claude").fingerprint());
  }

  @Test
  void anAgentSurvivesBeingSentAsJson() {
    var agent = agent("backend = 'codex'\nenv = ['KEY']\nnetwork = 'open'\nmax_cost = 2");

    assertThat(Json.read(Json.write(agent), Agent.class)).isEqualTo(agent);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "model = 'x' | has no back end", "backend = 'command' | has no command",
            "network = ['https://a.org'] | does not fit",
        "network = ['open', 'a.org'] | does not fit", "timeout = '0s' | does not fit",
            "env = ['A=b'] | does not fit"
      })
  void aBadDescriptionIsRefused(String settings, String message) {
    assertThatThrownBy(() -> agent(settings))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }

  @Test
  void eachBackEndGetsOnlyItsOwnKeyAndHost() {
    String[] keys = {"ANTHROPIC_API_KEY", "a", "OPENAI_API_KEY", "o", "GEMINI_API_KEY", "g"};

    assertThat(
            Stream.of("claude", "codex", "gemini", "opencode:openai/gpt-5.5")
                .map(name -> account(name, keys)))
        .extracting(Account::variables, Account::hosts, Account::subscription)
        .containsExactly(
            tuple(Map.of("ANTHROPIC_API_KEY", "a"), List.of("api.anthropic.com"), false),
            tuple(Map.of("CODEX_API_KEY", "o"), List.of("api.openai.com"), false),
            tuple(
                Map.of("GEMINI_API_KEY", "g"), List.of("generativelanguage.googleapis.com"), false),
            tuple(Map.of("OPENAI_API_KEY", "o"), List.of("api.openai.com"), false));
  }

  @Test
  void aLongLivedTokenLeavesTheLoginAlone() throws IOException {
    save(".claude/.credentials.json", "{\"claudeAiOauth\": {\"refreshToken\": \"r\"}}");

    assertThat(account("claude").login()).isPresent();
    assertThat(account("claude", "CLAUDE_CODE_OAUTH_TOKEN", "t"))
        .extracting(Account::login, Account::subscription)
        .containsExactly(Optional.empty(), true);
  }

  @Test
  void gatewaysComeFromTheUsersOwnCliSettings() throws IOException {
    save(
        ".claude/settings.json",
        "{\"env\": {\"ANTHROPIC_BASE_URL\": \"https://a.example.org:8443/x\", \"OTHER\": \"x\"}}");
    save(
        ".codex/config.toml",
        "model_provider = 'work'\n[model_providers.work]\nbase_url = 'https://b.example.org/v1'\nenv_key = 'WORK'");
    save(
        ".config/opencode/opencode.jsonc",
        "// Mine\n{\"provider\": {\"work\": {\"options\": {\"baseURL\": \"https://c.example.org\", \"apiKey\": \"{env:WORK}\"}}}}");

    assertThat(
            Stream.of("claude", "codex", "opencode:work/m")
                .map(name -> account(name, "WORK", "w", "OPENAI_API_KEY", "o")))
        .extracting(account -> account.variables().keySet(), Account::hosts)
        .containsExactly(
            tuple(Set.of("ANTHROPIC_BASE_URL"), List.of("a.example.org:8443")),
            tuple(Set.of("WORK"), List.of("b.example.org")),
            tuple(Set.of("WORK"), List.of("c.example.org")));
  }
}
