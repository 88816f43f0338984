package dev.surety.agent.backend;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Secrets;
import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import dev.surety.config.Toml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// How a back end reaches its vendor for this user.
///
/// @param provider the vendor, by its name in OpenTelemetry's conventions
/// @param variables the user's credentials and gateway settings that the CLI reads, and no others
/// @param credential what signs it in: a variable's name or a file's path; empty if nothing does
/// @param subscription whether a plan pays, so that any cost is notional
/// @param gateway what the user's own CLI settings say of the way to the model
public record Account(
    String provider,
    Map<String, String> variables,
    List<String> hosts,
    Optional<Login> login,
    Optional<String> credential,
    boolean subscription,
    ObjectNode gateway) {

  /// A CLI's login file, and where the CLI looks for it below its home. One that only holds a key
  /// never `refreshes`.
  public record Login(Path file, String pathInHome, boolean refreshes) {
    static Optional<Login> at(Path file, String pathInHome) {
      return Optional.of(file)
          .filter(Files::isRegularFile)
          .map(found -> TextInput.read(found, 1).toLowerCase(Locale.ROOT))
          .map(text -> new Login(file, pathInHome, text.contains("\"refresh")));
    }
  }

  /// Those of `names` that the host has set, in that order.
  static Map<String, String> pick(Host host, String... names) {
    var picked = new LinkedHashMap<String, String>();
    for (var name : names) {
      host.variable(name).ifPresent(value -> picked.put(name, value));
    }
    return picked;
  }

  /// The name of the first key, or else the login's path.
  static Optional<String> credential(Map<String, String> keys, Optional<Login> login) {
    return keys.keySet().stream().findFirst().or(() -> login.map(found -> found.file().toString()));
  }

  /// With its port, if it names one: a gateway on this machine must not open every local service.
  static String hostOf(String url) {
    var parts =
        Pattern.compile("https?://(?:[^/@]*@)?((?:[\\w.-]+|\\[[\\w:]+])(?::\\d+)?)(?:[/?].*)?")
            .matcher(url.strip());
    if (!parts.matches()) {
      throw new UserError(
          "An agent's gateway is not an http or https address: " + Secrets.redact(url),
          "Correct the base URL in your environment or in the CLI's own settings.");
    }
    return parts.group(1);
  }

  /// One of the user's own CLI settings files: TOML, or JSON that may have comments.
  static JsonNode settings(Path file) {
    if (!Files.isRegularFile(file)) {
      return Json.mapper().createObjectNode();
    }
    var text = TextInput.read(file, 4);
    return file.toString().endsWith(".toml")
        ? parse(file.toString(), () -> Json.mapper().valueToTree(Toml.parse(text)))
        : settings(file.toString(), text);
  }

  static JsonNode settings(String source, String json) {
    var reader =
        Json.mapper()
            .reader()
            .withFeatures(
                JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA);
    return parse(source, () -> reader.readTree(json));
  }

  private static JsonNode parse(String source, Supplier<JsonNode> parser) {
    try {
      return parser.get();
    } catch (JacksonException e) {
      // The parser's message may quote a key.
      var line = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
      throw new UserError(
          source + " has a syntax error" + line,
          "Correct it. Surety reads the agent's gateway settings from there.");
    }
  }

  /// The host, with `defaults` for the variables that it leaves unset.
  static Host withDefaults(Host host, Map<String, String> defaults) {
    var environment = new HashMap<>(defaults);
    environment.putAll(host.environment());
    return new Host(environment, host.clock());
  }
}
