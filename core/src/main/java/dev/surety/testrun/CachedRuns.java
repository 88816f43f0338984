package dev.surety.testrun;

import dev.surety.base.Json;
import dev.surety.store.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/// The results of earlier runs, in the repository's store.
public final class CachedRuns {
  private final Store store;

  public CachedRuns(Store store) {
    this.store = store;
  }

  public long count() {
    return store.first("SELECT count(*) FROM test_runs", row -> row.getLong(1)).orElseThrow();
  }

  public long size() {
    return store
        .first("SELECT total(length(result)) FROM test_runs", row -> row.getLong(1))
        .orElseThrow();
  }

  public void clear() {
    store.update("DELETE FROM test_runs");
    store.update("VACUUM");
  }

  Optional<TestRun> find(String key) {
    return store
        .first("SELECT result FROM test_runs WHERE key = ?", row -> row.getBytes(1), key)
        .map(bytes -> unpack(bytes).fromCache());
  }

  /// Adds a run, and drops the oldest ones past `limit` bytes.
  void add(String key, TestRun run, long limit) {
    var packed = pack(run);
    store.atomically(() -> {
      store.update("INSERT OR REPLACE INTO test_runs (key, result) VALUES (?, ?)", key, packed);
      if (size() > limit) {
        store.update(
            """
            DELETE FROM test_runs WHERE id IN (
              SELECT id FROM (
                SELECT id, sum(length(result)) OVER (ORDER BY id DESC) AS bytes FROM test_runs)
              WHERE bytes > ?)
            """,
            limit);
      }
    });
  }

  private static byte[] pack(TestRun run) {
    var bytes = new ByteArrayOutputStream();
    var fastest = new Deflater(Deflater.BEST_SPEED);
    try (fastest;
        var zipped = new DeflaterOutputStream(bytes, fastest, 1 << 16)) {
      zipped.write(Json.mapper().writeValueAsBytes(run));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static TestRun unpack(byte[] bytes) {
    try (var zipped = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
      return Json.mapper().readValue(zipped, TestRun.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
