package dev.surety.config;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// `[test]`: how the repository's tests are set up and run.
public final class TestSettings {
  /// Something that tests need running. `ready` is a command that succeeds once it serves, or
  /// empty.
  public record Service(String start, String ready) {}

  public static final Setting<Optional<String>> SETUP =
      Setting.optional(
          "test.setup",
          ValueType.TEXT,
          "A shell command that installs what the tests need. It may use the network, and is"
              + " cached by the content of the manifests. Detected when absent.");
  public static final Setting<Optional<String>> SETUP_FOR_CHANGES =
      Setting.optional(
          "test.setup_for_changes",
          ValueType.oneOf("offline", "anonymous", "trusted"),
          "What a change's own set-up may use: only its base's downloads, also the network, or also"
              + " your package credentials. When absent, `offline` for the agents of `trial` and"
              + " `work`, and `anonymous` for other changes.");

  public static final Setting<Optional<String>> COMMAND =
      Setting.optional(
          "test.command",
          ValueType.TEXT.then(
              "a shell command", text -> Optional.of(text).filter(t -> !t.isBlank())),
          "A shell command that runs the tests. `{report}` is the path for its JUnit XML, and"
              + " `{files}` the chosen test files, or nothing for all. Detected when absent.");
  public static final Setting<List<String>> ENV =
      new Setting<>(
          "test.env",
          new ValueType<>(
              "a table of values, or a list of \"NAME\" and \"NAME=value\"",
              TestSettings::variables),
          List.of(),
          "Variables for set-up and tests. A name without a value passes on your own.");
  public static final Setting<List<Service>> SERVICES =
      new Setting<>(
          "test.services",
          ValueType.listOf(
              "a list of \"postgres\", shell commands, or { start = \"...\", ready = \"...\" }",
              new ValueType<>("a service", TestSettings::service)),
          List.of(),
          "What to start before each run, inside its sandbox.");
  public static final Setting<Duration> TIMEOUT =
      new Setting<>(
          "test.timeout",
          ValueType.DURATION,
          Duration.ofMinutes(30),
          "How long one run of the tests may take.");
  public static final Setting<Duration> SETUP_TIMEOUT =
      new Setting<>(
          "test.setup_timeout",
          ValueType.DURATION,
          Duration.ofMinutes(30),
          "How long set-up may take.");
  public static final Setting<Double> CACHE_GIGABYTES =
      new Setting<>(
          "test.cache_gigabytes",
          ValueType.NUMBER,
          10.0,
          "The size past which the least recently used set-ups are deleted. A repository's results"
              + " may take a twentieth as much.");

  static final List<Setting<?>> ALL =
      List.of(
          SETUP,
          SETUP_FOR_CHANGES,
          COMMAND,
          ENV,
          SERVICES,
          TIMEOUT,
          SETUP_TIMEOUT,
          CACHE_GIGABYTES);

  private TestSettings() {}

  private static Optional<List<String>> variables(Object value) {
    return ValueType.TABLE
        .read(value)
        .map(table -> table.entrySet().stream().map(e -> e.getKey() + "=" + e.getValue()).toList())
        .or(() -> ValueType.TEXTS.read(value))
        .filter(all -> all.stream().allMatch(one -> one.matches("[A-Za-z_]\\w*(=[^\\x00]*)?")));
  }

  private static Optional<Service> service(Object value) {
    return ValueType.TEXT
        .read(value)
        .map(start -> Map.of("start", start))
        .or(() -> ValueType.TABLE.read(value))
        .filter(table -> Set.of("start", "ready").containsAll(table.keySet()))
        .map(table -> new Service(table.getOrDefault("start", ""), table.getOrDefault("ready", "")))
        .filter(service -> !service.start().isBlank());
  }
}
