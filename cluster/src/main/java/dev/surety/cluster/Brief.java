package dev.surety.cluster;

import dev.surety.agent.Agent;
import dev.surety.base.Json;
import dev.surety.base.Secrets;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.Toml;
import dev.surety.trial.unit.Copies;
import dev.surety.trial.unit.Scripts;
import dev.surety.trial.unit.Workshop;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import tools.jackson.dataformat.toml.TomlMapper;

/// All that a worker must know to take part in a trial. It holds no credential.
///
/// @param version Surety's, since a unit means what the code says
/// @param remote where to fetch `head` from
/// @param settings the text of a `surety.toml`
/// @param scripts by agent, the SHA-256 of each file that its command names
/// @param copies folders that may hold the answer key, should a worker share the client's machine
record Brief(
    String version,
    String remote,
    String head,
    String settings,
    boolean unsandboxed,
    boolean cached,
    List<Agent> agents,
    Map<String, Map<String, String>> scripts,
    List<String> copies) {
  static final String VERSION =
      Objects.toString(Agent.class.getPackage().getImplementationVersion(), "unpackaged");

  private static final Pattern CREDENTIAL_NAME =
      Pattern.compile("(?i).*(key|token|secret|passw(or)?d|credentials?|headers|auth|cookie)");

  /// A reference to the worker's own variable, a path, a number or a switch.
  private static final Pattern HARMLESS_VALUE =
      Pattern.compile("(?si).*\\$\\{.*|~?/[\\w./-]*|\\d{0,9}|true|false");

  /// `settings` is the text that the workshop's were read from.
  static Brief of(Workshop workshop, String settings, List<Agent> agents, String remote) {
    var repository = workshop.repository();
    var scripts = new TreeMap<String, Map<String, String>>();
    agents.forEach(agent -> scripts.put(agent.name(), Scripts.portable(agent, repository)));
    var brief =
        new Brief(
            VERSION,
            remote,
            workshop.head().id(),
            keepingOnly(agents, settings),
            !workshop.options().sandbox().isolates(),
            workshop.options().cached(),
            agents,
            scripts,
            Copies.of(repository).stream().map(Path::toString).toList());
    brief.refuseCredentials();
    return brief;
  }

  Config config() {
    return Config.parse(settings, "The trial's settings");
  }

  /// The settings without their comments, and without the agents that are not on trial.
  private static String keepingOnly(List<Agent> agents, String settings) {
    var tables = Toml.parse(settings);
    if (tables.get("agents") instanceof Map<?, ?> described) {
      described.keySet().retainAll(agents.stream().map(Agent::name).toList());
    }
    return tables.isEmpty() ? "" : new TomlMapper().writeValueAsString(tables);
  }

  private void refuseCredentials() {
    var hint =
        "Write \"${NAME}\" in an agent's env, or the bare name in [test] env, and set it on each worker.";
    for (var agent : agents) {
      agent
          .env()
          .forEach((name, value) -> {
            if (CREDENTIAL_NAME.matcher(name).matches()
                && !HARMLESS_VALUE.matcher(value).matches()) {
              throw new UserError(
                  "The value of " + name + " for " + agent.name() + " would be sent to Temporal",
                  hint);
            }
          });
    }
    for (var match : Secrets.find(settings + "\n" + Json.write(agents))) {
      if (match.distinctive()) {
        throw new UserError(
            "The settings hold a credential ("
                + match.kind()
                + "), which would be sent to Temporal",
            hint);
      }
    }
  }
}
