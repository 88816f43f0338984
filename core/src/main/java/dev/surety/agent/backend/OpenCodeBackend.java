package dev.surety.agent.backend;

import dev.surety.agent.Agent;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.UserError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// OpenCode, which runs the models of many vendors, named as `provider/model`.
final class OpenCodeBackend extends VendorCli {
  private record Vendor(
      String id, String key, String baseUrl, String host, List<String> loginHosts) {}

  private static final List<Vendor> VENDORS =
      List.of(
          new Vendor(
              "anthropic",
              "ANTHROPIC_API_KEY",
              "ANTHROPIC_BASE_URL",
              "api.anthropic.com",
              List.of()),
          new Vendor(
              "openai",
              "OPENAI_API_KEY",
              "OPENAI_BASE_URL",
              "api.openai.com",
              List.of("chatgpt.com", "auth.openai.com")),
          new Vendor(
              "google",
              "GOOGLE_GENERATIVE_AI_API_KEY",
              "",
              "generativelanguage.googleapis.com",
              List.of()),
          new Vendor("openrouter", "OPENROUTER_API_KEY", "", "openrouter.ai", List.of()),
          new Vendor("github-copilot", "", "", "api.githubcopilot.com", List.of("api.github.com")),
          new Vendor("opencode", "OPENCODE_API_KEY", "", "opencode.ai", List.of()));

  private static final List<String> READING = List.of("read", "grep", "glob");
  private static final List<String> USUAL =
      List.of("read", "grep", "glob", "bash", "edit", "todowrite");
  private static final List<String> SWITCHED_OFF =
      List.of(
          "AUTOUPDATE",
          "MODELS_FETCH",
          "LSP_DOWNLOAD",
          "PROJECT_CONFIG",
          "CLAUDE_CODE",
          "EXTERNAL_SKILLS");

  OpenCodeBackend() {
    super(
        "opencode",
        "opencode-ai",
        "Run `opencode auth login`, or set the provider's key, such as ANTHROPIC_API_KEY.",
        USUAL);
  }

  @Override
  public List<String> projectSettings() {
    return List.of(".opencode", "opencode.json", "opencode.jsonc");
  }

  @Override
  public Account account(Agent agent, Host host) {
    var saved = savedSettings(host);
    var data = host.folder("XDG_DATA_HOME", ".local/share");
    var loginFile = data.resolve("opencode/auth.json");
    var logins = Account.settings(loginFile);
    var model = Objects.requireNonNullElse(agent.model(), OutputReading.text(saved, "model"));
    var vendor = vendor(model, host, logins);
    var gateway = Json.mapper().createObjectNode();
    gateway.putArray("enabled_providers").add(vendor.id());
    if (!model.isEmpty()) {
      gateway.put("model", model);
    }
    var provider =
        saved.path("provider").path(vendor.id()) instanceof ObjectNode own
            ? own
            : gateway.objectNode();
    gateway.putObject("provider").set(vendor.id(), provider);
    // The vendor knows best which models it serves. The CLI's own list may lack one or call it
    // deprecated, and its refusal says only "Unexpected server error".
    if (!model.isEmpty()) {
      provider
          .withObjectProperty("models")
          .withObjectProperty(model.substring(model.indexOf('/') + 1))
          .put("status", "active");
    }
    var options = provider.withObjectProperty("options");
    // Claude Code shares this variable, and takes it without the version.
    host.variable(vendor.baseUrl())
        .filter(_ -> !options.has("baseURL"))
        .map(url -> url.replaceFirst("/+$", ""))
        .ifPresent(url ->
            options.put(
                "baseURL",
                vendor.id().equals("anthropic") && !url.endsWith("/v1") ? url + "/v1" : url));
    var keys = Account.pick(host, vendor.key());
    var reference = Pattern.compile("\\{env:(\\w+)}");
    reference
        .matcher(provider.toString())
        .results()
        .forEach(name -> keys.putAll(Account.pick(host, name.group(1))));
    var login =
        Account.Login.at(loginFile, ".local/share/opencode/auth.json")
            .filter(_ -> keys.isEmpty() && logins.has(vendor.id()));
    var url =
        reference
            .matcher(OutputReading.text(options, "baseURL"))
            .replaceAll(name -> Matcher.quoteReplacement(host.variable(name.group(1)).orElse("")));
    var hosts = new ArrayList<>(login.isPresent() ? vendor.loginHosts() : List.of());
    hosts.add(url.isEmpty() ? vendor.host() : Account.hostOf(url));
    hosts.remove("");
    boolean subscription = login.isPresent() && logins.path(vendor.id()).has("refresh");
    return new Account(
        vendor.id(), keys, hosts, login, Account.credential(keys, login), subscription, gateway);
  }

  /// The one that the model names, or else the first that the user has credentials for.
  private static Vendor vendor(String model, Host host, JsonNode logins) {
    if (model.isEmpty()) {
      return VENDORS.stream()
          .filter(vendor -> host.variable(vendor.key()).isPresent() || logins.has(vendor.id()))
          .findFirst()
          .orElse(VENDORS.getFirst());
    }
    if (!model.contains("/")) {
      throw new UserError(
          "OpenCode needs the provider of the model " + model,
          "Name it as provider/model, as `opencode models` lists them.");
    }
    var id = model.substring(0, model.indexOf('/'));
    var key = id.toUpperCase(Locale.ROOT).replace('-', '_') + "_API_KEY";
    return VENDORS.stream()
        .filter(vendor -> vendor.id().equals(id))
        .findFirst()
        .orElse(new Vendor(id, key, "", "", List.of()));
  }

  private static JsonNode savedSettings(Host host) {
    var folder = host.folder("XDG_CONFIG_HOME", ".config");
    var sources = new ArrayList<JsonNode>();
    sources.add(Account.settings(folder.resolve("opencode/opencode.json")));
    sources.add(Account.settings(folder.resolve("opencode/opencode.jsonc")));
    host.variable("OPENCODE_CONFIG")
        .ifPresent(file -> sources.add(Account.settings(Path.of(file))));
    host.variable("OPENCODE_CONFIG_CONTENT")
        .ifPresent(json -> sources.add(Account.settings("OPENCODE_CONFIG_CONTENT", json)));
    var merged = Json.mapper().createObjectNode();
    sources.forEach(source -> source.forEachEntry(merged::set));
    return merged;
  }

  @Override
  public Launch launch(Assignment assignment, Account account) {
    var settings = account.gateway().deepCopy().put("share", "disabled").put("snapshot", false);
    var permission = settings.putObject("permission").put("*", "deny");
    // One permission covers every tool that writes files.
    assignment
        .tools(USUAL, READING)
        .forEach(
            tool -> permission.put(tool.replaceFirst("^(write|apply_patch)$", "edit"), "allow"));
    permission.put("external_directory", "allow");
    var variables = new HashMap<String, String>();
    SWITCHED_OFF.forEach(feature -> variables.put("OPENCODE_DISABLE_" + feature, "1"));
    variables.put("OPENCODE_CONFIG_CONTENT", Json.write(settings));
    // The CLI installs its plugin package at each start, and would wait for the registry.
    var files =
        Map.of(
            ".config/opencode/AGENTS.md",
            assignment.instructions(),
            ".config/opencode/.npmrc",
            "offline=true\n");
    var arguments = new ArrayList<>(List.of("run", "--format", "json", "--title", "surety"));
    Optional.ofNullable(assignment.agent().model())
        .ifPresent(model -> arguments.addAll(List.of("-m", model)));
    return new Launch(arguments, variables, files, assignment.prompt());
  }

  @Override
  public OutputReading reading(Assignment assignment) {
    return new OpenCodeReading();
  }
}
