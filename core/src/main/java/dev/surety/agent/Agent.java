package dev.surety.agent;

import dev.surety.agent.backend.CommandBackend;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.config.Config;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A named back end, model, instructions and tools. It holds no credential of the user's, so it can
/// be stored or sent to another machine.
///
/// @param family the model line, or [#UNKNOWN_FAMILY]
/// @param command the CLI; for the `command` back end, the whole command line; for `duo`, the
///   flow's name and its definition's hash, either of which may be empty
/// @param scripts the hashes of the project's files that a `command` agent's command line names
/// @param tools null for the back end's usual ones
/// @param env more variables, in which `${NAME}` stands for the user's own value
/// @param network hosts besides the vendor's, or just `open`
public record Agent(
    String name,
    String backend,
    @Nullable String model,
    String family,
    List<String> command,
    String scripts,
    String instructions,
    @Nullable List<String> tools,
    Map<String, String> env,
    List<String> network,
    RunLimits limits) {
  public static final String UNKNOWN_FAMILY = "unknown";

  /// The back end whose agents run inside GitLab, so that only a trial can start them.
  public static final String DUO = "duo";

  public Agent {
    command = List.copyOf(command);
    tools = tools == null ? null : List.copyOf(tools);
    env = Map.copyOf(env);
    network = List.copyOf(network);
  }

  /// A program as an agent, with the default limits and no network.
  public static Agent command(String name, List<String> command) {
    return new Agent(
        name,
        CommandBackend.ID,
        null,
        name,
        command,
        "",
        "",
        null,
        Map.of(),
        List.of(),
        RunLimits.of(Config.DEFAULTS, name, false));
  }

  /// Changes with anything that makes this another agent, and not with its name or limits.
  public String fingerprint() {
    var program = backend.equals(CommandBackend.ID) || backend.equals(DUO) ? command : List.of();
    var toolSet = tools == null ? null : new TreeSet<>(tools);
    var text = instructions.replace("\r\n", "\n");
    return Sha256.of(Json.write(Arrays.asList(backend, model, text, toolSet, program, scripts)));
  }

  public Agent withTimeoutAtMost(Duration limit) {
    var timeout = Collections.min(List.of(limit, limits.timeout()));
    var shorter =
        new RunLimits(
            timeout,
            limits.silence(),
            limits.turns(),
            limits.costUsd(),
            limits.retries(),
            limits.backoff());
    return new Agent(
        name, backend, model, family, command, scripts, instructions, tools, env, network, shorter);
  }

  public boolean hasOpenNetwork() {
    return network.equals(List.of("open"));
  }

  /// The host as this agent's back end sees it: with the agent's own variables on top.
  public Host on(Host host) {
    var environment = new HashMap<>(host.environment());
    environment.putAll(variables(host));
    return new Host(environment, host.clock());
  }

  /// The values of [#env]. A variable that only stands for an unset one stays unset.
  Map<String, String> variables(Host host) {
    var reference = Pattern.compile("\\$\\{(\\w+)}");
    var values = new HashMap<String, String>();
    env.forEach((variable, text) -> {
      var value =
          reference
              .matcher(text)
              .replaceAll(
                  found -> Matcher.quoteReplacement(host.variable(found.group(1)).orElse("")));
      if (text.isEmpty() || !value.isEmpty()) {
        values.put(variable, value);
      }
    });
    return values;
  }
}
