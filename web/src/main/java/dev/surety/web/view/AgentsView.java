package dev.surety.web.view;

import dev.surety.ab.Contest;
import dev.surety.ab.Contests;
import dev.surety.ab.Memo;
import dev.surety.access.Permissions;
import dev.surety.access.Roster;
import dev.surety.agent.Run;
import dev.surety.agent.RunHistory;
import dev.surety.canary.CanaryHistory;
import dev.surety.canary.CanaryResult;
import dev.surety.web.Sources;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/// How each agent has fared.
///
/// @param canaries by agent. These, like the comparisons and the runs, are newest first
public record AgentsView(
    Roster roster,
    List<Use> agents,
    Map<String, List<CanaryResult>> canaries,
    List<Comparison> comparisons,
    List<Run> runs) {
  /// One agent's runs.
  ///
  /// @param days one for each of the 30 days up to its last run, oldest first
  public record Use(
      String agent, RunHistory.Totals total, LocalDate last, List<RunHistory.Totals> days) {
    public Chart chart(
        String title, ToDoubleFunction<RunHistory.Totals> value, DoubleFunction<String> label) {
      return new Chart(title, last, days.stream().map(value::applyAsDouble).toList(), label);
    }
  }

  /// An A/B comparison, which has a memo once it is finished.
  public record Comparison(Contest contest, Optional<Memo> memo) {}

  private static final int DAYS = 30;
  private static final int RUNS = 15;

  public static AgentsView of(Sources sources) {
    var history = new RunHistory(sources.store());
    var agents =
        history.byAgentAndDay().entrySet().stream()
            .map(entry -> use(entry.getKey(), entry.getValue()))
            .toList();
    var canaries =
        new CanaryHistory(sources.store())
            .all().reversed().stream()
                .collect(
                    Collectors.groupingBy(CanaryResult::agent, TreeMap::new, Collectors.toList()));
    var contests = new Contests(sources.store());
    var comparisons =
        contests.all().reversed().stream()
            .map(contest -> new Comparison(contest, contests.memo(contest.id())))
            .toList();
    var authority = sources.authority().get();
    return new AgentsView(
        new Permissions(sources.ledger(), authority.signers(), authority.config()).roster(),
        agents,
        canaries,
        comparisons,
        history.newest(RUNS));
  }

  private static Use use(String agent, SortedMap<LocalDate, RunHistory.Totals> days) {
    var last = days.lastKey();
    return new Use(
        agent,
        days.values().stream().reduce(RunHistory.Totals.NONE, RunHistory.Totals::plus),
        last,
        last.minusDays(DAYS - 1L)
            .datesUntil(last.plusDays(1))
            .map(day -> days.getOrDefault(day, RunHistory.Totals.NONE))
            .toList());
  }
}
