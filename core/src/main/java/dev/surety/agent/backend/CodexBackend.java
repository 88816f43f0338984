package dev.surety.agent.backend;

import dev.surety.agent.Agent;
import dev.surety.base.Host;
import dev.surety.base.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/// OpenAI's Codex CLI.
final class CodexBackend extends VendorCli {
  private static final String KEY = "CODEX_API_KEY";
  private static final String SHELL = "command_execution";
  private static final String SEARCH = "web_search";

  CodexBackend() {
    super(
        "codex",
        "@openai/codex",
        "Run `codex login`, or set CODEX_API_KEY or CODEX_ACCESS_TOKEN.",
        List.of(SHELL));
  }

  @Override
  public Optional<String> family() {
    return Optional.of("gpt");
  }

  @Override
  public boolean reportsCost() {
    return false;
  }

  @Override
  public List<String> projectSettings() {
    return List.of(".codex");
  }

  @Override
  public Account account(Agent agent, Host host) {
    var state = host.folder("CODEX_HOME", ".codex");
    var saved = Account.settings(state.resolve("config.toml"));
    var keys = Account.pick(host, KEY, "CODEX_ACCESS_TOKEN");
    var login =
        Account.Login.at(state.resolve("auth.json"), ".codex/auth.json")
            .filter(_ -> keys.isEmpty());
    // Codex prefers a login to this key, and so must we: the key would be billed.
    if (keys.isEmpty() && login.isEmpty()) {
      host.variable("OPENAI_API_KEY").ifPresent(key -> keys.put(KEY, key));
    }
    var provider =
        provider(host, saved, login.isPresent() || keys.containsKey("CODEX_ACCESS_TOKEN"));
    var gateway = Json.mapper().createObjectNode();
    var variables =
        Account.pick(host, "CODEX_CA_CERTIFICATE", "OPENAI_ORGANIZATION", "OPENAI_PROJECT");
    if (provider.isObject()) {
      gateway
          .put("model_provider", "gateway")
          .putObject("model_providers")
          .set("gateway", provider);
      provider
          .path("env_http_headers")
          .forEach(name -> variables.putAll(Account.pick(host, name.asString(""))));
      if (!provider.path("requires_openai_auth").booleanValue(false)
          && !OutputReading.text(provider, "env_key").equals(KEY)) {
        keys.clear();
        keys.putAll(Account.pick(host, OutputReading.text(provider, "env_key")));
        login = Optional.empty();
      }
    }
    Stream.of("model", "chatgpt_base_url")
        .filter(saved::has)
        .forEach(name -> gateway.set(name, saved.path(name)));
    variables.putAll(keys);
    boolean subscription =
        login.filter(Account.Login::refreshes).isPresent()
            || keys.keySet().equals(Set.of("CODEX_ACCESS_TOKEN"));
    var plan = Account.hostOf(saved.path("chatgpt_base_url").asString("https://chatgpt.com"));
    var hosts = new ArrayList<>(subscription ? List.of(plan, "auth.openai.com") : List.of());
    hosts.add(
        provider.has("base_url")
            ? Account.hostOf(OutputReading.text(provider, "base_url"))
            : "api.openai.com");
    return new Account(
        "openai", variables, hosts, login, Account.credential(keys, login), subscription, gateway);
  }

  /// A base URL becomes a provider too: the built-in one tries WebSockets seven times first.
  private static JsonNode provider(Host host, JsonNode saved, boolean signedIn) {
    var own = saved.path("model_providers").path(OutputReading.text(saved, "model_provider"));
    var url = host.variable("OPENAI_BASE_URL").orElse(OutputReading.text(saved, "openai_base_url"));
    if (own.isObject() || url.isEmpty()) {
      return own;
    }
    var made =
        Json.mapper()
            .createObjectNode()
            .put("name", "gateway")
            .put("base_url", url)
            .put("stream_max_retries", 1);
    return signedIn ? made.put("requires_openai_auth", true) : made.put("env_key", KEY);
  }

  @Override
  public Launch launch(Assignment assignment, Account account) {
    var tools = assignment.tools(usualTools(), List.of(SHELL, "shell"));
    var settings = account.gateway().deepCopy();
    Optional.ofNullable(assignment.agent().model())
        .ifPresent(model -> settings.put("model", model));
    settings.put("check_for_update_on_startup", false).put("allow_login_shell", false);
    settings.put("cli_auth_credentials_store", "file").put("project_doc_max_bytes", 0);
    settings.put(SEARCH, tools.contains(SEARCH) ? "live" : "disabled");
    settings.putObject("analytics").put("enabled", false);
    settings
        .putObject("features")
        .put("shell_tool", tools.contains(SHELL) || tools.contains("shell"))
        .put("plugins", false)
        .put("apps", false)
        .put("hooks", false)
        .put("shell_snapshot", false)
        .put("unbounded_connection_retries", false);
    // Codex's own sandbox fails without a word inside another, and keeps .git read-only. Surety's
    // sandbox is what confines it, and what makes a read-only run read-only.
    var arguments =
        new ArrayList<>(List.of("exec", "--json", "-s", "danger-full-access", "--ignore-rules"));
    Optional.ofNullable(assignment.agent().model())
        .ifPresent(model -> arguments.addAll(List.of("-m", model)));
    arguments.add("-");
    return new Launch(
        arguments,
        Map.of("CODEX_HOME", assignment.home().resolve(".codex").toString()),
        Map.of(
            ".codex/config.toml", new TomlMapper().writeValueAsString(settings),
            ".codex/AGENTS.md", assignment.instructions()),
        assignment.prompt());
  }

  @Override
  public OutputReading reading(Assignment assignment) {
    return new CodexReading();
  }
}
