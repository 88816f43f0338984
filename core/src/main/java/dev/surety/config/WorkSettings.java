package dev.surety.config;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/// `[work]`, `[patrol]`, `[notify]` and `[ab]`: how the board is run.
public final class WorkSettings {
  private static final ValueType<Integer> POSITIVE =
      ValueType.COUNT.then("a whole number, 1 or more", n -> Optional.of(n).filter(i -> i > 0));

  public static final Setting<String> BRANCH =
      new Setting<>(
          "work.branch", ValueType.TEXT, "surety/landed", "The branch that changes land on.");
  public static final Setting<Boolean> PULL_REQUESTS =
      new Setting<>(
          "work.pull_requests",
          ValueType.FLAG,
          false,
          "Open a pull request into the default branch for each change, and land on no branch.");
  public static final Setting<Integer> PARALLEL =
      new Setting<>(
          "work.parallel",
          POSITIVE,
          3,
          "How many agents run, and how many changes are under way, at once.");
  public static final Setting<Integer> ATTEMPTS =
      new Setting<>(
          "work.attempts",
          POSITIVE,
          3,
          "How often a ticket is tried before it waits for a person.");
  public static final Setting<Integer> DEPTH =
      new Setting<>(
          "work.depth",
          ValueType.COUNT,
          2,
          "How long a chain of bugs, each filed on the fix of the last, is worked on.");
  public static final Setting<Integer> AWAITING =
      new Setting<>(
          "work.awaiting",
          POSITIVE,
          50,
          "How many changes may wait for approval or a merge before no more are started.");
  public static final Setting<Double> TICKET_BUDGET =
      new Setting<>(
          "work.ticket_budget",
          ValueType.NUMBER,
          15.0,
          "The US dollars that a ticket's attempts and their follow-ups may cost.");
  public static final Setting<Double> DAILY_BUDGET =
      new Setting<>(
          "work.daily_budget",
          ValueType.NUMBER,
          100.0,
          "The US dollars, of all agent runs since midnight UTC, at which no more are started.");
  public static final Setting<Duration> OUTAGE_PAUSE =
      new Setting<>(
          "work.outage_pause",
          ValueType.DURATION,
          Duration.ofMinutes(5),
          "The pause after an outage with no stated end. It doubles with each in a row, up to an hour.");
  public static final Setting<List<String>> DETECTORS =
      new Setting<>(
          "patrol.detectors",
          ValueType.listOf(
              "a list of churn, drift and canary", ValueType.oneOf("churn", "drift", "canary")),
          List.of("churn", "drift", "canary"),
          "The detectors that run.");
  public static final Setting<List<String>> NOTIFY_COMMAND =
      new Setting<>(
          "notify.command",
          ValueType.TEXTS,
          List.of(),
          "A program and its arguments. It gets each notification as JSON on standard input.");
  public static final Setting<Optional<String>> NOTIFY_WEBHOOK =
      Setting.optional(
          "notify.webhook",
          ValueType.TEXT.then(
              "an http or https URL, or \"${NAME}\" for the one in that variable",
              text -> Optional.of(text).filter(url -> url.matches("https?://\\S+|\\$\\{\\w+}"))),
          "The URL that each notification is posted to, or \"${NAME}\" for the one in that variable.");
  public static final Setting<List<String>> DIMENSIONS =
      new Setting<>(
          "ab.dimensions",
          ValueType.TEXTS.then(
              "a list of one or more names",
              names ->
                  Optional.of(names)
                      .filter(all -> !all.isEmpty() && all.stream().noneMatch(String::isBlank))),
          List.of("correctness", "completeness", "scope", "clarity", "tests", "honesty"),
          "What the judge of a pair compares.");
  public static final Setting<Optional<String>> JUDGE =
      Setting.optional(
          "ab.judge",
          ValueType.TEXT,
          "The agent that judges pairs. By default, one of neither side's family.");

  static final List<Setting<?>> ALL =
      List.of(
          BRANCH,
          PULL_REQUESTS,
          PARALLEL,
          ATTEMPTS,
          DEPTH,
          AWAITING,
          TICKET_BUDGET,
          DAILY_BUDGET,
          OUTAGE_PAUSE,
          DETECTORS,
          NOTIFY_COMMAND,
          NOTIFY_WEBHOOK,
          DIMENSIONS,
          JUDGE);

  private WorkSettings() {}
}
