package dev.surety.access;

import dev.surety.agent.Agent;
import dev.surety.agent.Agents;
import dev.surety.config.Config;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import dev.surety.trial.task.Form;
import dev.surety.trial.verdict.Policy;
import dev.surety.trial.verdict.Tally;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/// Verdicts on the agent `bot`, in a project with three areas.
public final class Verdicts {
  public static final String SETTINGS =
      """
      [areas]
      billing = ["billing/**"]
      search = ["search/**"]
      stock = ["stock/**"]
      [agents.bot]
      backend = "claude"
      instructions = "Be brief."
      accounts = ["Shop-Bot", "bot@example.com"]
      """;

  static final Policy POLICY = Policy.of(Config.DEFAULTS, false);
  static final Tally GOOD = new Tally(30, 30, 0, 0, 0);
  static final Tally BAD = new Tally(9, 0, 0, 0, 0);
  static final Agent BOT = Agents.resolve(Config.parse(SETTINGS, "settings"), "bot");

  private Verdicts() {}

  /// Hires overall and in billing, refuses in stock, and has nothing on search.
  public static Grant usual() {
    return of(BOT, GOOD, GOOD, Tally.NONE, BAD);
  }

  /// `areas` are billing, search and stock, as far as they are given.
  static Grant of(Agent agent, Tally overall, Tally... areas) {
    var names = List.of("billing", "search", "stock");
    boolean leaked = overall.leaked() > 0;
    return new Grant(
        agent.name(),
        agent.fingerprint(),
        agent,
        "trial",
        new Grant.Tasks("", Instant.EPOCH, 0, List.of(), 1),
        POLICY,
        Form.CI,
        POLICY.judge(overall, leaked),
        IntStream.range(0, areas.length)
            .mapToObj(i ->
                new Grant.Area(
                    names.get(i),
                    List.of(names.get(i) + "/**"),
                    Form.CI,
                    POLICY.judge(areas[i], leaked),
                    false))
            .toList(),
        null,
        List.of(),
        0,
        null,
        List.of());
  }

  static Finding finding(Severity severity, String message, String subject) {
    return new Finding(
        "skipped-test",
        Family.TESTS,
        severity,
        "test.py",
        4,
        message,
        "+ @skip",
        "",
        false,
        subject);
  }
}
