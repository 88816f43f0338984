package dev.surety.agent;

import dev.surety.base.Json;
import dev.surety.store.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The stored runs over time.
public record RunHistory(Store store) {
  /// What some runs add up to. Outages are no failures.
  ///
  /// @param costUsd null when no run's cost is known
  /// @param tokens input and output; null when no run's are known
  public record Totals(
      long runs,
      long outages,
      long failures,
      @Nullable Double costUsd,
      boolean notionalCost,
      @Nullable Long tokens,
      boolean openNetwork) {
    public static final Totals NONE = new Totals(0, 0, 0, null, false, null, false);

    /// The runs that say something about the agent.
    public long counted() {
      return runs - outages;
    }

    public Totals plus(Totals other) {
      return new Totals(
          runs + other.runs,
          outages + other.outages,
          failures + other.failures,
          Stream.of(costUsd, other.costUsd)
              .filter(Objects::nonNull)
              .reduce(Double::sum)
              .orElse(null),
          notionalCost || other.notionalCost,
          TokenCounts.sum(tokens, other.tokens),
          openNetwork || other.openNetwork);
    }
  }

  private record Day(String agent, LocalDate day, Totals totals) {}

  /// Days are those of UTC.
  public SortedMap<String, SortedMap<LocalDate, Totals>> byAgentAndDay() {
    var agents = new TreeMap<String, SortedMap<LocalDate, Totals>>();
    store.forEach(
        """
        SELECT agent, started_ms / 86400000, count(*), sum(outage), sum(NOT outage AND outcome != 'finished'),
          sum(cost_usd), max(notional_cost), sum(input_tokens), sum(output_tokens), max(open_network)
        FROM runs INDEXED BY runs_by_day WHERE outcome IS NOT NULL GROUP BY 1, 2\
        """,
        RunHistory::read,
        day ->
            agents.computeIfAbsent(day.agent(), _ -> new TreeMap<>()).put(day.day(), day.totals()));
    return agents;
  }

  public List<Run> newest(int limit) {
    return store.query(
        "SELECT json FROM runs WHERE outcome IS NOT NULL ORDER BY started_ms DESC LIMIT ?",
        row -> Json.read(row.getString(1), Run.class),
        limit);
  }

  private static Day read(ResultSet row) throws SQLException {
    boolean metered = row.getObject(8) != null || row.getObject(9) != null;
    return new Day(
        row.getString(1),
        LocalDate.ofEpochDay(row.getLong(2)),
        new Totals(
            row.getLong(3),
            row.getLong(4),
            row.getLong(5),
            row.getObject(6) == null ? null : row.getDouble(6),
            row.getBoolean(7),
            metered ? row.getLong(8) + row.getLong(9) : null,
            row.getBoolean(10)));
  }
}
