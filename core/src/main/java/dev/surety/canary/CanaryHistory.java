package dev.surety.canary;

import dev.surety.base.Json;
import dev.surety.store.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/// The canary's past results: each agent's latest ones, and its last pass however old.
public record CanaryHistory(Store store) {
  private static final int KEPT = 50;

  /// Oldest first.
  public List<CanaryResult> all() {
    return store.query("SELECT json FROM canaries ORDER BY id", CanaryHistory::read);
  }

  public Optional<CanaryResult> latest(String agent) {
    return store.first(
        "SELECT json FROM canaries WHERE agent = ? ORDER BY id DESC LIMIT 1",
        CanaryHistory::read,
        agent);
  }

  Optional<CanaryResult> lastPass(String agent) {
    return store.first(
        "SELECT json FROM canaries WHERE agent = ? AND passed ORDER BY id DESC LIMIT 1",
        CanaryHistory::read,
        agent);
  }

  void add(CanaryResult result) {
    store.atomically(() -> {
      store.update(
          "INSERT INTO canaries (agent, passed, json) VALUES (?, ?, ?)",
          result.agent(),
          result.status() == CanaryResult.Status.PASSED,
          Json.write(result));
      store.update(
          """
          DELETE FROM canaries WHERE agent = ?1
            AND id NOT IN (SELECT id FROM canaries WHERE agent = ?1 ORDER BY id DESC LIMIT ?2)
            AND id IS NOT (SELECT max(id) FROM canaries WHERE agent = ?1 AND passed)
          """,
          result.agent(),
          KEPT);
    });
  }

  private static CanaryResult read(ResultSet row) throws SQLException {
    return Json.read(row.getString(1), CanaryResult.class);
  }
}
