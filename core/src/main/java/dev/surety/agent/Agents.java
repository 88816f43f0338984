package dev.surety.agent;

import dev.surety.agent.backend.Backend;
import dev.surety.agent.backend.Backends;
import dev.surety.agent.backend.CommandBackend;
import dev.surety.base.Host;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import dev.surety.config.AgentSettings;
import dev.surety.config.Config;
import dev.surety.config.DuoSettings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/// Finds agents by name: those of the configuration, and `BACKEND` or `BACKEND:MODEL` without any.
public final class Agents {
  private static final List<String> FAMILIES =
      List.of(
          "sonnet",
          "opus",
          "haiku",
          "gpt",
          "gemini",
          "gemma",
          "grok",
          "llama",
          "qwen",
          "deepseek",
          "mistral",
          "kimi",
          "glm");

  private Agents() {}

  public static Agent resolve(Config config, String name) {
    if (config.get(AgentSettings.BACKEND, name).orElse(name).equals(Agent.DUO)) {
      return duo(config, name);
    }
    if (config.names("agents").contains(name)) {
      return build(config, name, backendOf(config, name), config.get(AgentSettings.MODEL, name));
    }
    var parts = name.split(":", 2);
    var model = Optional.of(parts).filter(p -> p.length == 2).map(p -> p[1]);
    var known = new LinkedHashSet<>(config.names("agents"));
    Backends.CLIS.forEach(backend -> known.add(backend.id()));
    if (!known.contains(parts[0]) || model.filter(String::isBlank).isPresent()) {
      throw new UserError(
          "No agent is named " + name,
          "Use one of "
              + String.join(", ", known)
              + ", add a model as in codex:gpt-5.5, or describe it under [agents] in surety.toml.");
    }
    return build(config, name, backendOf(config, parts[0]), model);
  }

  /// Every agent that `[agents]` describes or `[roles]` names.
  public static List<Agent> configured(Config config) {
    var described = config.names("agents").stream().map(name -> resolve(config, name));
    var cast = Stream.of(Role.values()).flatMap(role -> forRole(config, role).stream());
    return Stream.concat(described, cast).distinct().toList();
  }

  /// Those of [#configured] that run on this machine.
  public static List<Agent> local(Config config) {
    return configured(config).stream().filter(agent -> !agent.backend().equals(Agent.DUO)).toList();
  }

  /// The vendors' CLIs that are on the `PATH`, each with its default model.
  public static List<Agent> installed(Host host, Config config) {
    return Backends.CLIS.stream()
        .filter(backend -> host.find(backend.id()).isPresent())
        .map(backend -> resolve(config, backend.id()))
        .toList();
  }

  public static Optional<Agent> forRole(Config config, Role role) {
    Optional<String> name =
        switch (role) {
          case BUILDER -> config.get(AgentSettings.BUILDER);
          case REVIEWER -> config.get(AgentSettings.REVIEWER);
          case GUARDIAN -> config.get(AgentSettings.GUARDIAN);
          case SCOUT -> config.get(AgentSettings.SCOUT);
          case TESTER -> config.get(AgentSettings.TESTER);
          case CANARY -> Optional.empty();
        };
    return name.map(found -> resolve(config, found));
  }

  /// The family of an agent, or of a bare model name such as `opus`.
  public static String family(Config config, String name) {
    var agent = name.split(":", 2)[0];
    boolean isAgent =
        config.names("agents").contains(name)
            || config.names("agents").contains(agent)
            || Backends.CLIS.stream().anyMatch(backend -> backend.id().equals(agent));
    return (isAgent ? Optional.<String>empty() : modelLine(name))
        .orElseGet(() -> resolve(config, name).family());
  }

  private static Backend backendOf(Config config, String name) {
    var id =
        config
            .get(AgentSettings.BACKEND, name)
            .orElse(config.get(AgentSettings.COMMAND, name).isEmpty() ? name : CommandBackend.ID);
    return Backends.find(id)
        .orElseThrow(() ->
            new UserError(
                "The agent " + name + " has no back end",
                "Set agents." + name + ".backend to " + AgentSettings.BACKEND.type().name() + "."));
  }

  private static Agent build(Config config, String name, Backend backend, Optional<String> chosen) {
    var table = config.names("agents").contains(name) ? name : name.split(":", 2)[0];
    boolean isCommand = backend.id().equals(CommandBackend.ID);
    var command = config.get(AgentSettings.COMMAND, table);
    if (isCommand == command.isEmpty()) {
      throw new UserError(
          "The agent "
              + name
              + (isCommand ? " has no command" : " has a command and another back end"),
          "Write backend = \"command\" with command = [\"program\", \"argument\"], or name a CLI's"
              + " path with `executable`.");
    }
    var model = chosen.or(backend::defaultModel);
    var family =
        config
            .get(AgentSettings.FAMILY, table)
            .filter(_ -> table.equals(name))
            .or(() -> model.flatMap(Agents::modelLine))
            .or(backend::family)
            .or(() -> model.map(text -> text.substring(text.lastIndexOf('/') + 1)))
            .orElse(isCommand ? name : Agent.UNKNOWN_FAMILY);
    return new Agent(
        name,
        backend.id(),
        model.orElse(null),
        family.strip().toLowerCase(Locale.ROOT),
        isCommand
            ? command
            : List.of(config.get(AgentSettings.EXECUTABLE, table).orElse(backend.id())),
        scripts(config, command),
        config.get(AgentSettings.INSTRUCTIONS, table),
        config.get(AgentSettings.TOOLS, table).orElse(null),
        config.get(AgentSettings.ENV, table),
        config.get(AgentSettings.NETWORK, table),
        RunLimits.of(config, table, !isCommand));
  }

  /// Only what a commit can hold too, so that a checkout and the gate agree on the fingerprint.
  private static String scripts(Config config, List<String> command) {
    var hashes = new ArrayList<String>();
    for (var word : command) {
      if (word.matches("[\\w.][\\w./ -]{0,200}")
          && !word.matches("(.*/)?(\\.\\.|\\.?venv|node_modules)/.*")) {
        try {
          config.file(word).map(Sha256::of).ifPresent(hashes::add);
        } catch (UserError _) {
          // A compiled program has no text in a commit either.
        }
      }
    }
    return String.join(" ", hashes);
  }

  private static Agent duo(Config config, String name) {
    var definition = config.get(DuoSettings.FLOW_FILE, name).flatMap(config::file);
    return new Agent(
        name,
        Agent.DUO,
        config.get(AgentSettings.MODEL, name).orElse(null),
        config.get(AgentSettings.FAMILY, name).orElse(Agent.DUO),
        List.of(
            config.get(DuoSettings.FLOW, name).orElse(""), definition.map(Sha256::of).orElse("")),
        "",
        config.get(AgentSettings.INSTRUCTIONS, name),
        config.get(AgentSettings.TOOLS, name).orElse(null),
        config.get(AgentSettings.ENV, name),
        config.get(AgentSettings.NETWORK, name),
        RunLimits.of(config, name, false));
  }

  private static Optional<String> modelLine(String model) {
    var name = model.toLowerCase(Locale.ROOT).replaceFirst("(^|/)(o\\d|codex)\\b", "gpt");
    return FAMILIES.stream().filter(name::contains).findFirst();
  }
}
