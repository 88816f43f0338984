package dev.surety.config;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/// `[agents]`, `[roles]` and `[prices]`: the agents, who takes which job, and what tokens cost.
public final class AgentSettings {
  private static final ValueType<Duration> LIMIT =
      ValueType.DURATION.then(
          "a length of time from \"1s\" to \"7d\", such as \"30m\"",
          time -> Optional.of(time).filter(t -> t.toSeconds() > 0 && t.toDays() <= 7));

  public static final Setting<Optional<String>> BACKEND =
      Setting.optional(
          "agents.*.backend",
          ValueType.oneOf("claude", "codex", "gemini", "opencode", "duo", "command"),
          "What runs the agent: claude, codex, gemini, opencode, duo or command.");
  public static final Setting<Optional<String>> MODEL =
      Setting.optional("agents.*.model", ValueType.TEXT, "The model, as the back end names it.");
  public static final Setting<Optional<String>> FAMILY =
      Setting.optional(
          "agents.*.family",
          ValueType.TEXT,
          "The model line, such as sonnet or gpt. Told from the model when absent.");
  public static final Setting<List<String>> COMMAND =
      new Setting<>(
          "agents.*.command",
          ValueType.TEXTS,
          List.of(),
          "For the command back end: the program and its arguments.");
  public static final Setting<Optional<String>> EXECUTABLE =
      Setting.optional(
          "agents.*.executable", ValueType.TEXT, "The back end's CLI, if not the one on PATH.");
  public static final Setting<String> INSTRUCTIONS =
      new Setting<>(
          "agents.*.instructions", ValueType.TEXT, "", "Text that the agent gets with every job.");
  public static final Setting<Optional<List<String>>> TOOLS =
      Setting.optional(
          "agents.*.tools",
          ValueType.TEXTS,
          "The only tools that the agent may use, as its back end names them.");
  public static final Setting<Map<String, String>> ENV =
      new Setting<>(
          "agents.*.env",
          new ValueType<>(
              "a table of texts, or a list of variable names", AgentSettings::variables),
          Map.of(),
          "More variables: a table, in which \"${NAME}\" takes your own value, or a list of names to"
              + " pass on.");
  public static final Setting<List<String>> NETWORK =
      new Setting<>(
          "agents.*.network",
          ValueType.TEXTS.then(
              "\"open\", or a list of hosts such as \"pypi.org\" and \"*.example.com\"",
              hosts -> Optional.of(hosts).filter(AgentSettings::isNetwork)),
          List.of(),
          "Hosts that the agent may reach besides its vendor's API, or \"open\" for any.");
  public static final Setting<Duration> TIMEOUT =
      new Setting<>("agents.*.timeout", LIMIT, Duration.ofMinutes(30), "How long a run may take.");
  public static final Setting<Optional<Duration>> SILENCE =
      Setting.optional(
          "agents.*.silence",
          LIMIT,
          "How long a run may print nothing. 15 minutes for a CLI, and no limit for a command.");
  public static final Setting<Integer> MAX_TURNS =
      new Setting<>(
          "agents.*.max_turns",
          ValueType.COUNT.then("a whole number, 1 or more", n -> Optional.of(n).filter(i -> i > 0)),
          200,
          "How often a run may call its model.");
  public static final Setting<Optional<Double>> MAX_COST =
      Setting.optional(
          "agents.*.max_cost",
          ValueType.NUMBER.then("a number above 0", n -> Optional.of(n).filter(usd -> usd > 0)),
          "The US dollars after which a run is stopped.");
  public static final Setting<Integer> RETRIES =
      new Setting<>(
          "agents.*.retries",
          ValueType.COUNT.then("a number from 0 to 8", n -> Optional.of(n).filter(i -> i <= 8)),
          2,
          "How often a run starts afresh after an outage that may pass.");
  public static final Setting<Duration> BACKOFF =
      new Setting<>(
          "agents.*.backoff",
          ValueType.DURATION,
          Duration.ofSeconds(3),
          "The wait before the first retry. Each later wait is three times as long.");
  public static final Setting<Optional<String>> BUILDER = role("builder", "writes changes");
  public static final Setting<Optional<String>> REVIEWER = role("reviewer", "reviews changes");
  public static final Setting<Optional<String>> GUARDIAN =
      role("guardian", "checks claims against diffs");
  public static final Setting<Optional<String>> SCOUT = role("scout", "investigates");
  public static final Setting<Optional<String>> TESTER = role("tester", "judges a change's tests");
  public static final Setting<Optional<Double>> INPUT_PRICE =
      price("input", "uncached input tokens.");
  public static final Setting<Optional<Double>> OUTPUT_PRICE = price("output", "output tokens.");
  public static final Setting<Optional<Double>> CACHE_READ_PRICE =
      price("cache_read", "tokens read from the cache. The input price when absent.");
  public static final Setting<Optional<Double>> CACHE_WRITE_PRICE =
      price("cache_write", "tokens written to the cache. The input price when absent.");

  static final List<Setting<?>> ALL =
      List.of(
          BACKEND,
          MODEL,
          FAMILY,
          COMMAND,
          EXECUTABLE,
          INSTRUCTIONS,
          TOOLS,
          ENV,
          NETWORK,
          TIMEOUT,
          SILENCE,
          MAX_TURNS,
          MAX_COST,
          RETRIES,
          BACKOFF,
          BUILDER,
          REVIEWER,
          GUARDIAN,
          SCOUT,
          TESTER,
          INPUT_PRICE,
          OUTPUT_PRICE,
          CACHE_READ_PRICE,
          CACHE_WRITE_PRICE);

  private AgentSettings() {}

  private static Setting<Optional<String>> role(String name, String job) {
    return Setting.optional("roles." + name, ValueType.TEXT, "The agent that " + job + ".");
  }

  private static Setting<Optional<Double>> price(String name, String of) {
    return Setting.optional(
        "prices.*." + name, ValueType.NUMBER, "The model's US dollars per million " + of);
  }

  private static boolean isNetwork(List<String> hosts) {
    return hosts.equals(List.of("open"))
        || hosts.stream()
            .allMatch(host -> !host.equals("open") && host.matches("(\\*\\.)?[\\w.-]+(:\\d+)?"));
  }

  private static Optional<Map<String, String>> variables(Object value) {
    return ValueType.TABLE
        .read(value)
        .or(() ->
            ValueType.TEXTS
                .read(value)
                .map(names ->
                    names.stream()
                        .distinct()
                        .collect(Collectors.toMap(name -> name, name -> "${" + name + "}"))))
        .filter(table -> table.keySet().stream().allMatch(name -> name.matches("[A-Za-z_]\\w*")));
  }
}
