package dev.surety.agent;

import dev.surety.base.Json;
import dev.surety.store.Store;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The stored runs and their transcripts.
public final class Runs {
  /// Which runs to take. Null matches any.
  public record Filter(
      @Nullable String agent,
      @Nullable Role role,
      @Nullable String trial,
      @Nullable String ticket,
      Instant since) {
    public static final Filter ALL = new Filter(null, null, null, null, Instant.EPOCH);

    public Filter agent(String name) {
      return new Filter(name, role, trial, ticket, since);
    }

    public Filter role(Role job) {
      return new Filter(agent, job, trial, ticket, since);
    }

    public Filter trial(String id) {
      return new Filter(agent, role, id, ticket, since);
    }

    public Filter ticket(String id) {
      return new Filter(agent, role, trial, id, since);
    }

    public Filter since(Instant time) {
      return new Filter(agent, role, trial, ticket, time);
    }

    /// The SQL condition for runs that have ended, with a `?` for each of [#arguments].
    String condition() {
      return equalities().keySet().stream()
          .map(column -> " AND " + column + " = ?")
          .collect(Collectors.joining("", "outcome IS NOT NULL AND started_ms >= ?", ""));
    }

    Object[] arguments() {
      return Stream.concat(Stream.of(since.toEpochMilli()), equalities().values().stream())
          .toArray();
    }

    private Map<String, String> equalities() {
      var values = new TreeMap<String, String>();
      Optional.ofNullable(agent).ifPresent(value -> values.put("agent", value));
      Optional.ofNullable(role).ifPresent(value -> values.put("role", value.id()));
      Optional.ofNullable(trial).ifPresent(value -> values.put("trial", value));
      Optional.ofNullable(ticket).ifPresent(value -> values.put("ticket", value));
      return values;
    }
  }

  /// A run that has not ended.
  public record Underway(
      String id,
      String agent,
      String role,
      @Nullable String trial,
      @Nullable String ticket,
      Instant started) {}

  private final Store store;

  public Runs(Store store) {
    this.store = store;
  }

  public Optional<Run> find(String id) {
    return store.first(
        "SELECT json FROM runs WHERE id = ? AND outcome IS NOT NULL", Runs::read, id);
  }

  /// Oldest first.
  public List<Run> list(Filter filter) {
    return store.query(
        "SELECT json FROM runs WHERE " + filter.condition() + " ORDER BY started_ms, rowid",
        Runs::read,
        filter.arguments());
  }

  /// The sum of the costs that are known.
  public double spentUsd(Filter filter) {
    var sql = "SELECT total(cost_usd) FROM runs WHERE " + filter.condition();
    return store.first(sql, row -> row.getDouble(1), filter.arguments()).orElseThrow();
  }

  /// The same for one day of UTC. Runs that a wrong clock dated later are no part of it.
  public double spentUsdOn(Instant day) {
    var midnight = day.truncatedTo(ChronoUnit.DAYS);
    return store
        .first(
            "SELECT total(cost_usd) FROM runs WHERE started_ms >= ? AND started_ms < ?",
            row -> row.getDouble(1),
            midnight.toEpochMilli(),
            midnight.plus(Duration.ofDays(1)).toEpochMilli())
        .orElseThrow();
  }

  public List<Underway> underway() {
    var sql =
        "SELECT process, id, agent, role, trial, ticket, started_ms FROM runs WHERE outcome IS NULL";
    var alive = new ArrayList<Underway>();
    store.forEach(
        sql,
        row ->
            Map.entry(
                row.getLong(1),
                new Underway(
                    row.getString(2),
                    row.getString(3),
                    row.getString(4),
                    row.getString(5),
                    row.getString(6),
                    Instant.ofEpochMilli(row.getLong(7)))),
        run ->
            ProcessHandle.of(run.getKey())
                .flatMap(process -> process.info().startInstant())
                // A younger process has only inherited the number. Its start is known to a second.
                .filter(born -> born.isBefore(run.getValue().started().plusSeconds(2)))
                .ifPresent(_ -> alive.add(run.getValue())));
    return alive;
  }

  /// What the agent printed, without secrets. The file grows while the agent runs.
  public Path transcript(String id) {
    return store.folder().resolve("runs").resolve(id + ".log");
  }

  void begin(String id, Job job, Instant started) {
    store.update(
        """
        INSERT INTO runs (id, agent, backend, role, trial, ticket, started_ms, process, open_network)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        id,
        job.agent.name(),
        job.agent.backend(),
        job.role.id(),
        job.trial,
        job.ticket,
        started.toEpochMilli(),
        ProcessHandle.current().pid(),
        job.agent.hasOpenNetwork());
  }

  void abandon(String id) {
    store.update("DELETE FROM runs WHERE id = ? AND outcome IS NULL", id);
  }

  /// Stores a run that has ended, here or elsewhere. Storing it again changes nothing.
  public void save(Run run) {
    var used = run.telemetry();
    store.update(
        "INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        run.id(),
        run.agent(),
        run.backend(),
        run.role().id(),
        run.trial(),
        run.ticket(),
        run.started().toEpochMilli(),
        run.openNetwork(),
        run.outcome().id(),
        run.outage(),
        used.model(),
        used.version(),
        used.inputTokens(),
        used.outputTokens(),
        used.costUsd(),
        used.notionalCost(),
        used.durationMs(),
        Json.write(run));
  }

  private static Run read(ResultSet row) throws SQLException {
    return Json.read(row.getString(1), Run.class);
  }
}
