package dev.surety.store;

import dev.surety.base.Disk;
import dev.surety.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteJDBCLoader;
import tools.jackson.core.JacksonException;

/// The repository's SQLite database, shared by all its worktrees and by concurrent processes. One
/// instance may be used from several threads.
public final class Store implements AutoCloseable {
  /// Turns the current row into a value.
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Path folder;
  private final Connection connection;
  private final List<Runnable> onCommit = new ArrayList<>();
  private boolean inTransaction;

  private Store(Path folder, Connection connection) {
    this.folder = folder;
    this.connection = connection;
  }

  /// Loads the driver, which takes long enough to be worth overlapping with other work.
  public static boolean loadDriver() throws Exception {
    var _ = new SQLiteConfig();
    return SQLiteJDBCLoader.initialize();
  }

  /// Opens the store in `folder`, creating or migrating it first if need be.
  public static Store open(Path folder) {
    var settings = new SQLiteConfig();
    settings.setBusyTimeout(60_000);
    settings.setSynchronous(SQLiteConfig.SynchronousMode.FULL);

    settings.enforceForeignKeys(true);
    settings.setGetGeneratedKeys(false);
    Store store;
    try {
      var file = Files.createDirectories(folder).resolve("surety.db");
      store = new Store(folder, settings.createConnection("jdbc:sqlite:" + file.toUri()));
    } catch (IOException | SQLException e) {
      throw failure(folder, e);
    }
    try {
      // The driver's own switch for this sets a pragma that does not exist.
      store.script("PRAGMA fullfsync = ON");
      Migrations.apply(store);
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
    return store;
  }

  public Path folder() {
    return folder;
  }

  /// Runs one statement, and returns the number of rows it changed.
  public synchronized int update(String sql, @Nullable Object... arguments) {
    try (var statement = prepare(sql, arguments)) {
      return statement.executeUpdate();
    } catch (SQLException e) {
      throw failure(folder, e);
    }
  }

  public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... arguments) {
    var values = new ArrayList<T>();
    forEach(sql, reader, values::add, arguments);
    return values;
  }

  public <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... arguments) {
    return query(sql, reader, arguments).stream().findFirst();
  }

  /// Hands over rows one at a time, for results too large to hold.
  public synchronized <T> void forEach(
      String sql, RowReader<T> reader, Consumer<T> action, @Nullable Object... arguments) {
    try (var statement = prepare(sql, arguments);
        var rows = statement.executeQuery()) {
      while (rows.next()) {
        action.accept(read(reader, rows));
      }
    } catch (SQLException e) {
      throw failure(folder, e);
    }
  }

  private <T> T read(RowReader<T> reader, ResultSet row) throws SQLException {
    try {
      return reader.read(row);
    } catch (JacksonException e) {
      throw damaged(folder, "a row cannot be read (" + e.getOriginalMessage() + ")", e);
    }
  }

  /// A number that changes when another process writes. Refuses once a newer Surety has taken the
  /// store over.
  public long revision() {
    var _ = Migrations.version(this);
    return first("PRAGMA data_version", row -> row.getLong(1)).orElseThrow();
  }

  /// Reads all of the database, and refuses if any of it is damaged, such as an index that hides a
  /// row.
  public void requireIntact() {
    var problem = first("PRAGMA integrity_check(1)", row -> row.getString(1)).orElseThrow();
    if (!problem.equals("ok")) {
      throw damaged(folder, problem.lines().toList().getLast(), null);
    }
  }

  /// Runs `work` under the write lock, all or nothing. A nested call joins the outer transaction.
  public synchronized <T> T transaction(Supplier<T> work) {
    if (inTransaction) {
      return work.get();
    }
    script("BEGIN IMMEDIATE");
    inTransaction = true;
    onCommit.clear();
    T result;
    try {
      result = work.get();
      script("COMMIT");
    } catch (RuntimeException | Error e) {
      try {
        script("ROLLBACK");
      } catch (RuntimeException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    } finally {
      inTransaction = false;
    }
    onCommit.forEach(Runnable::run);
    return result;
  }

  /// Runs `action`, which must not use the store, if and when the open transaction is committed.
  public synchronized void afterCommit(Runnable action) {
    onCommit.add(action);
  }

  public void atomically(Runnable work) {
    var _ =
        transaction(() -> {
          work.run();
          return true;
        });
  }

  synchronized void script(String sql) {
    try (var statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    } catch (SQLException e) {
      throw failure(folder, e);
    }
  }

  @Override
  public synchronized void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(folder, e);
    }
  }

  private PreparedStatement prepare(String sql, @Nullable Object[] arguments) throws SQLException {
    var statement = connection.prepareStatement(sql);
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }

  private static UserError failure(Path folder, Exception cause) {
    var attempt = "The store in " + folder + " could not be used";
    if (cause instanceof IOException fault) {
      return Disk.failure(attempt, fault);
    }
    // The low byte is SQLite's primary result code.
    var code =
        SQLiteErrorCode.getErrorCode(
            cause instanceof SQLException fault ? fault.getErrorCode() & 0xff : 0);
    if (code == SQLiteErrorCode.SQLITE_CORRUPT || code == SQLiteErrorCode.SQLITE_NOTADB) {
      return damaged(folder, code.message, cause);
    }
    if (code == SQLiteErrorCode.SQLITE_BUSY) {
      return new UserError(
          attempt + ": another process has kept it locked for a minute",
          "Let that one finish, or end it, then try again.",
          cause);
    }
    if (!Files.isWritable(folder) || code == SQLiteErrorCode.SQLITE_READONLY) {
      return new UserError(
          attempt + ": it is read-only",
          "Make that folder and its files writable. Even reading the store needs that.",
          cause);
    }
    return code == SQLiteErrorCode.SQLITE_FULL || Disk.isFull(folder)
        ? new UserError(attempt + ": its disk is full", Disk.MAKE_ROOM, cause)
        : new UserError(
            attempt + ": " + cause.getMessage(),
            "Check that its files can be read and written, then try again.",
            cause);
  }

  private static UserError damaged(Path folder, String problem, @Nullable Exception cause) {
    return new UserError(
        "The store in " + folder + " is damaged: " + problem,
        "Restore surety.db from a backup, or salvage it with sqlite3's .recover command. Without that file Surety starts afresh, and `surety ledger sync` brings back what was shared.",
        cause);
  }
}
