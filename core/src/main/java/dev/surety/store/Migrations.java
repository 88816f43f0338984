package dev.surety.store;

import dev.surety.base.Locks;
import dev.surety.base.Resources;
import dev.surety.base.UserError;
import java.util.List;

/// Brings a store up to the current format, which SQLite's `user_version` records.
final class Migrations {
  /// The scripts of each format version, oldest first. A released version is never edited.
  private static final List<List<String>> VERSIONS =
      List.of(
          List.of(
              "v1/tests.sql",
              "v1/runs.sql",
              "v1/trials.sql",
              "v1/cluster.sql",
              "v1/ledger.sql",
              "v1/tickets.sql",
              "v1/work.sql"));

  private Migrations() {}

  static void apply(Store store) {
    if (version(store) == VERSIONS.size()) {
      return;
    }
    // Switching to WAL ignores the busy timeout, so processes that start together take turns.
    try (var _ = new Locks(store.folder().resolve("migrate.lock")).exclusive("migrate")) {
      store.query("PRAGMA journal_mode = WAL", row -> row.getString(1));
      store.atomically(() -> upgrade(store));
    }
  }

  private static void upgrade(Store store) {
    for (var scripts : VERSIONS.subList(version(store), VERSIONS.size())) {
      scripts.forEach(name -> store.script(Resources.text(Migrations.class, name)));
    }
    store.script("PRAGMA user_version = " + VERSIONS.size());
  }

  /// Refuses a format that this version does not know.
  static int version(Store store) {
    int version = store.first("PRAGMA user_version", row -> row.getInt(1)).orElseThrow();
    if (version > VERSIONS.size()) {
      throw new UserError(
          "The store in " + store.folder() + " has format " + version + ", from a newer Surety",
          "Upgrade Surety. The store was left as it is.");
    }
    return version;
  }
}
