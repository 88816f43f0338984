package dev.surety.agent.backend;

import dev.surety.agent.Agent;
import dev.surety.base.Host;
import dev.surety.base.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/// Claude Code.
final class ClaudeBackend extends VendorCli {
  private static final List<String> READING = List.of("Read", "Grep", "Glob");

  /// Web search runs at the vendor, where no sandbox limits it, so it must be asked for by name.
  private static final List<String> USUAL =
      List.of("Bash", "Read", "Edit", "Write", "Grep", "Glob", "NotebookEdit", "Task");

  private static final String INSTRUCTIONS = "instructions.md";

  ClaudeBackend() {
    super(
        "claude",
        "@anthropic-ai/claude-code",
        "Set ANTHROPIC_API_KEY, or set CLAUDE_CODE_OAUTH_TOKEN to what `claude setup-token` prints.",
        USUAL);
  }

  @Override
  public Optional<String> defaultModel() {
    return Optional.of("sonnet");
  }

  @Override
  public List<String> instructionFiles() {
    return List.of("CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md");
  }

  @Override
  public Account account(Agent agent, Host shell) {
    var state = shell.folder("CLAUDE_CONFIG_DIR", ".claude");
    var saved = new HashMap<String, String>();
    Account.settings(state.resolve("settings.json"))
        .path("env")
        .forEachEntry((name, value) -> saved.put(name, value.asString("")));
    var host = Account.withDefaults(shell, saved);
    var keys =
        Account.pick(host, "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN");
    var login =
        Account.Login.at(state.resolve(".credentials.json"), ".claude/.credentials.json")
            .filter(_ -> keys.isEmpty());
    var variables =
        Account.pick(
            host,
            "ANTHROPIC_BASE_URL",
            "ANTHROPIC_CUSTOM_HEADERS",
            "ANTHROPIC_DEFAULT_OPUS_MODEL",
            "ANTHROPIC_DEFAULT_SONNET_MODEL",
            "ANTHROPIC_DEFAULT_HAIKU_MODEL",
            "CLAUDE_CODE_CLIENT_CERT",
            "CLAUDE_CODE_CLIENT_KEY",
            "CLAUDE_CODE_CLIENT_KEY_PASSPHRASE",
            "CLAUDE_CODE_MAX_RETRIES",
            "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS",
            "NODE_EXTRA_CA_CERTS");
    variables.putAll(keys);
    var hosts = new ArrayList<String>();
    hosts.add(host.variable("ANTHROPIC_BASE_URL").map(Account::hostOf).orElse("api.anthropic.com"));
    login.ifPresent(_ -> hosts.addAll(List.of("api.anthropic.com", "platform.claude.com")));
    boolean subscription =
        login.isPresent() || keys.keySet().equals(Set.of("CLAUDE_CODE_OAUTH_TOKEN"));
    return new Account(
        "anthropic",
        variables,
        hosts,
        login,
        Account.credential(keys, login),
        subscription,
        Json.mapper().createObjectNode());
  }

  @Override
  public Launch launch(Assignment assignment, Account account) {
    var tools = assignment.tools(USUAL, READING);
    var names = tools.stream().map(Assignment::bareName).distinct().toList();
    var agent = assignment.agent();
    var arguments = new ArrayList<>(List.of("-p", "--output-format", "stream-json", "--verbose"));
    arguments.addAll(List.of("--model", Objects.requireNonNull(agent.model())));
    // Root may not bypass permissions, so the tools are allowed one by one.
    arguments.addAll(List.of("--permission-mode", "dontAsk", "--tools", String.join(",", names)));
    arguments.addAll(List.of("--allowedTools", String.join(",", tools)));
    // Without these, the repository's hooks and MCP servers run even in a read-only session.
    arguments.addAll(
        List.of("--setting-sources", "", "--strict-mcp-config", "--no-session-persistence"));
    arguments.addAll(List.of("--max-turns", Integer.toString(agent.limits().turns())));
    if (Double.isFinite(assignment.maxCostUsd())) {
      var usd = BigDecimal.valueOf(Math.max(1e-6, assignment.maxCostUsd())).toPlainString();
      arguments.addAll(List.of("--max-budget-usd", usd));
    }
    if (!assignment.instructions().isEmpty()) {
      arguments.addAll(
          List.of(
              "--append-system-prompt-file", assignment.home().resolve(INSTRUCTIONS).toString()));
    }
    var variables =
        Map.of(
            "CLAUDE_CONFIG_DIR",
            assignment.home().resolve(".claude").toString(),
            "CLAUDE_CODE_TMPDIR",
            assignment.home().resolveSibling("tmp").toString(),
            "CLAUDE_CODE_MAX_RETRIES",
            account.variables().getOrDefault("CLAUDE_CODE_MAX_RETRIES", "4"),
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
            "1",
            "DISABLE_TELEMETRY",
            "1",
            "DISABLE_AUTOUPDATER",
            "1");
    return new Launch(
        arguments, variables, Map.of(INSTRUCTIONS, assignment.instructions()), assignment.prompt());
  }

  @Override
  public OutputReading reading(Assignment assignment) {
    return new ClaudeReading();
  }
}
