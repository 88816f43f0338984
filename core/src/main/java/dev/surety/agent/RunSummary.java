package dev.surety.agent;

import dev.surety.stats.Interval;
import dev.surety.stats.Median;
import dev.surety.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a group of runs adds up to. Outages are counted, and left out of the rate and the medians.
/// A field that the runs were not grouped by is null.
///
/// @param low the lower bound of the failure rate's 95% Wilson interval
/// @param notionalCost whether a subscription paid for any of the runs
/// @param openNetwork whether any of them could reach every host
public record RunSummary(
    @Nullable String agent,
    @Nullable String model,
    @Nullable String role,
    @Nullable String version,
    int runs,
    int outages,
    int failures,
    @Nullable Double failureRate,
    @Nullable Double low,
    @Nullable Double high,
    @Nullable Double medianCostUsd,
    @Nullable Double totalCostUsd,
    boolean notionalCost,
    @Nullable Long medianDurationMs,
    boolean openNetwork) {
  /// What runs can be grouped by.
  public static final List<String> FIELDS = List.of("agent", "model", "role", "version");

  private record Row(
      List<@Nullable String> group,
      boolean outage,
      boolean finished,
      @Nullable Double costUsd,
      boolean notional,
      long durationMs,
      boolean openNetwork) {}

  /// One summary for each combination of the fields in `by`.
  public static List<RunSummary> of(Store store, Runs.Filter filter, Collection<String> by) {
    var columns =
        FIELDS.stream()
            .map(field -> by.contains(field) ? field : "NULL")
            .collect(Collectors.joining(", "));
    var groups = new LinkedHashMap<List<@Nullable String>, List<Row>>();
    store.forEach(
        "SELECT %s, outage, outcome = 'finished', cost_usd, notional_cost, duration_ms, open_network FROM runs WHERE %s ORDER BY 1, 2, 3, 4"
            .formatted(columns, filter.condition()),
        row ->
            new Row(
                Arrays.asList(
                    row.getString(1), row.getString(2), row.getString(3), row.getString(4)),
                row.getBoolean(5),
                row.getBoolean(6),
                row.getObject(7) == null ? null : row.getDouble(7),
                row.getBoolean(8),
                row.getLong(9),
                row.getBoolean(10)),
        row -> groups.computeIfAbsent(row.group(), _ -> new ArrayList<>()).add(row),
        filter.arguments());
    return groups.values().stream().map(RunSummary::of).toList();
  }

  private static RunSummary of(List<Row> rows) {
    var group = rows.getFirst().group();
    var counted = rows.stream().filter(row -> !row.outage()).toList();
    int failures = (int) counted.stream().filter(row -> !row.finished()).count();
    var interval =
        Optional.of(Interval.wilson(failures, counted.size())).filter(_ -> !counted.isEmpty());
    return new RunSummary(
        group.get(0),
        group.get(1),
        group.get(2),
        group.get(3),
        rows.size(),
        rows.size() - counted.size(),
        failures,
        interval.map(_ -> (double) failures / counted.size()).orElse(null),
        interval.map(Interval::low).orElse(null),
        interval.map(Interval::high).orElse(null),
        Median.of(costs(counted).toList()).orElse(null),
        costs(rows).reduce(Double::sum).orElse(null),
        rows.stream().anyMatch(Row::notional),
        Median.of(counted.stream().map(Row::durationMs).toList()).map(Math::round).orElse(null),
        rows.stream().anyMatch(Row::openNetwork));
  }

  private static Stream<Double> costs(List<Row> rows) {
    return rows.stream().flatMap(row -> Stream.ofNullable(row.costUsd()));
  }
}
