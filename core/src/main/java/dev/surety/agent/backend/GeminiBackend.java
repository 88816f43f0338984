package dev.surety.agent.backend;

import dev.surety.agent.Agent;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.TextInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Google's Gemini CLI.
final class GeminiBackend extends VendorCli {
  private static final List<String> READING =
      List.of("read_file", "grep_search", "glob", "list_directory");
  private static final List<String> USUAL =
      Stream.concat(READING.stream(), Stream.of("run_shell_command", "write_file", "replace"))
          .toList();

  GeminiBackend() {
    super(
        "gemini", "@google/gemini-cli", "Set GEMINI_API_KEY, or run `gemini` and sign in.", USUAL);
  }

  /// With no model named, the CLI picks one afresh for each prompt.
  @Override
  public Optional<String> defaultModel() {
    return Optional.of("pro");
  }

  @Override
  public Optional<String> family() {
    return Optional.of("gemini");
  }

  @Override
  public boolean reportsCost() {
    return false;
  }

  /// The CLI trusts a folder as a whole, and runs no tool in one that it does not trust.
  @Override
  public List<String> projectSettings() {
    return List.of(".gemini");
  }

  @Override
  public Account account(Agent agent, Host shell) {
    var state =
        shell.variable("GEMINI_CLI_HOME").map(Path::of).orElse(shell.home()).resolve(".gemini");
    var host = Account.withDefaults(shell, savedVariables(state.resolve(".env")));
    boolean vertex = host.variable("GOOGLE_GENAI_USE_VERTEXAI").filter("true"::equals).isPresent();
    var keys =
        vertex
            ? Account.pick(host, "GOOGLE_API_KEY", "GOOGLE_APPLICATION_CREDENTIALS")
            : Account.pick(host, "GEMINI_API_KEY");
    var login =
        Account.Login.at(state.resolve("oauth_creds.json"), ".gemini/oauth_creds.json")
            .filter(_ -> keys.isEmpty() && !vertex);
    var variables =
        Account.pick(
            host,
            "GOOGLE_GEMINI_BASE_URL",
            "GOOGLE_VERTEX_BASE_URL",
            "GOOGLE_CLOUD_PROJECT",
            "GOOGLE_CLOUD_LOCATION",
            "GEMINI_CLI_CUSTOM_HEADERS",
            "GEMINI_API_KEY_AUTH_MECHANISM");
    variables.putAll(keys);
    var hosts = new ArrayList<String>();
    host.variable(vertex ? "GOOGLE_VERTEX_BASE_URL" : "GOOGLE_GEMINI_BASE_URL")
        .ifPresent(url -> hosts.add(Account.hostOf(url)));
    var gateway = Json.mapper().createObjectNode();
    var auth = gateway.putObject("security").putObject("auth");
    if (vertex) {
      auth.put("selectedType", "vertex-ai");
      var region = host.variable("GOOGLE_CLOUD_LOCATION").orElse("global");
      hosts.addAll(
          List.of(
              "aiplatform.googleapis.com",
              region + "-aiplatform.googleapis.com",
              "oauth2.googleapis.com"));
    } else if (login.isPresent()) {
      auth.put("selectedType", "oauth-personal");
      hosts.addAll(List.of("cloudcode-pa.googleapis.com", "oauth2.googleapis.com"));
    } else {
      auth.put("selectedType", "gemini-api-key");
      hosts.addAll(hosts.isEmpty() ? List.of("generativelanguage.googleapis.com") : List.of());
    }
    return new Account(
        vertex ? "gcp.vertex_ai" : "gcp.gemini",
        variables,
        hosts,
        login,
        Account.credential(keys, login),
        login.isPresent(),
        gateway);
  }

  private static Map<String, String> savedVariables(Path file) {
    return Pattern.compile("(?m)^(?:export )?(\\w+)=[\"']?([^\"'\\r\\n]*)")
        .matcher(Files.isRegularFile(file) ? TextInput.read(file, 1) : "")
        .results()
        .collect(
            Collectors.toMap(
                line -> line.group(1), line -> line.group(2).strip(), (_, last) -> last));
  }

  @Override
  public Launch launch(Assignment assignment, Account account) {
    var settings = account.gateway().deepCopy();
    // No approval mode is read-only, since the model may leave any of them. Only this list holds.
    assignment.tools(USUAL, READING).forEach(settings.putObject("tools").putArray("core")::add);
    settings.putObject("model").put("maxSessionTurns", assignment.agent().limits().turns());
    settings.putObject("general").put("enableAutoUpdate", false).put("maxAttempts", 3);
    settings.putObject("advanced").put("ignoreLocalEnv", true);
    settings.putObject("privacy").put("usageStatisticsEnabled", false);
    settings.putObject("telemetry").put("enabled", false);
    settings.putObject("hooksConfig").put("enabled", false);
    var model = Objects.requireNonNull(assignment.agent().model());
    return new Launch(
        List.of("-o", "stream-json", "-m", model, "--approval-mode", "yolo"),
        Map.of(
            "GEMINI_CLI_TRUST_WORKSPACE",
            "true",
            "GEMINI_CLI_NO_RELAUNCH",
            "true",
            "NO_BROWSER",
            "true"),
        Map.of(
            ".gemini/settings.json",
            Json.write(settings),
            ".gemini/GEMINI.md",
            assignment.instructions()),
        assignment.prompt());
  }

  @Override
  public OutputReading reading(Assignment assignment) {
    return new GeminiReading();
  }
}
