package dev.surety.ledger;

import dev.surety.store.Store;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/// The ledger's two tables. Nothing read here has been checked.
final class Chains {
  /// A row of `ledger_chains`, whose columns the schema explains.
  record State(Tip tip, long checked, String synced, Optional<Break> fault) {
    static State absent(String chain) {
      return new State(Tip.empty(chain), 0, "", Optional.empty());
    }
  }

  private static final String RECORDS =
      "SELECT chain, seq, prev, time, kind, subject, actor, body, signature, hash FROM ledger_records ";

  private final Store store;

  Chains(Store store) {
    this.store = store;
  }

  Map<String, State> states() {
    var states = new TreeMap<String, State>();
    store.forEach(
        "SELECT * FROM ledger_chains",
        Chains::readState,
        state -> states.put(state.tip().chain(), state));
    return states;
  }

  State state(String chain) {
    return store
        .first("SELECT * FROM ledger_chains WHERE chain = ?", Chains::readState, chain)
        .orElse(State.absent(chain));
  }

  /// How many records the chains should have.
  long size() {
    return store
        .first("SELECT sum(length) FROM ledger_chains", row -> row.getLong(1))
        .orElseThrow();
  }

  /// Changes when another connection writes to the database.
  long revision() {
    return store.revision();
  }

  List<String> namesInRecords() {
    return store.query("SELECT DISTINCT chain FROM ledger_records", row -> row.getString(1));
  }

  /// The chain of the clone at `home`, started if there is none.
  String at(String home) {
    return store
        .first("SELECT chain FROM ledger_chains WHERE home = ?", row -> row.getString(1), home)
        .orElseGet(() -> {
          var chain = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
          store.update("INSERT INTO ledger_chains (chain, home) VALUES (?, ?)", chain, home);
          return chain;
        });
  }

  void select(String clauses, Consumer<LedgerRecord> action, Object... arguments) {
    store.forEach(RECORDS + clauses, Chains::readRecord, action, arguments);
  }

  void after(String chain, long seq, Consumer<LedgerRecord> action) {
    select("WHERE chain = ? AND seq > ? ORDER BY seq", action, chain, seq);
  }

  Optional<Tip> tipAt(String chain, long seq) {
    return store.first(
        "SELECT hash FROM ledger_records WHERE chain = ? AND seq = ?",
        row -> new Tip(chain, seq, row.getString(1)),
        chain,
        seq);
  }

  Optional<Instant> latestTime(String kind, String subject) {
    return store.first(
        "SELECT time FROM ledger_records WHERE subject = ? AND kind = ? ORDER BY time DESC LIMIT 1",
        row -> time(row.getLong(1)),
        subject,
        kind);
  }

  void insert(LedgerRecord record) {
    store.update(
        "INSERT INTO ledger_records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        record.chain(),
        record.seq(),
        record.prev(),
        Instant.EPOCH.until(record.time(), ChronoUnit.MICROS),
        record.kind(),
        record.subject(),
        record.actor().toString(),
        record.signature(),
        record.hash(),
        record.statement().body());
  }

  /// Notes that the chain is whole up to `tip`, and ends there.
  void advance(Tip tip) {
    store.update(
        """
        INSERT INTO ledger_chains (chain, length, head, checked) VALUES (?1, ?2, ?3, ?2)
        ON CONFLICT DO UPDATE SET length = ?2, head = ?3, checked = ?2\
        """,
        tip.chain(),
        tip.length(),
        tip.head());
  }

  /// Makes every later read verify the chain from its start, and find that it lacks `promised`.
  void distrust(Tip promised) {
    store.update(
        """
        INSERT INTO ledger_chains (chain, length, head) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET checked = 0, head = iif(?2 > length, ?3, head), length = max(?2, length)\
        """,
        promised.chain(),
        promised.length(),
        promised.head());
  }

  void markSynced(String chain, String commit) {
    store.update("UPDATE ledger_chains SET synced = ? WHERE chain = ?", commit, chain);
  }

  void replaceFaults(List<Break> faults) {
    store.atomically(() -> {
      store.update("UPDATE ledger_chains SET fault = '' WHERE fault != ''");
      for (var fault : faults) {
        store.update(
            """
            INSERT INTO ledger_chains (chain, fault, fault_seq) VALUES (?1, ?2, ?3)
            ON CONFLICT DO UPDATE SET fault = ?2, fault_seq = ?3, synced = ''\
            """,
            fault.chain(),
            fault.problem(),
            fault.seq());
      }
    });
  }

  void deleteRecords(String chain) {
    store.update("DELETE FROM ledger_records WHERE chain = ?", chain);
  }

  void forget(String chain) {
    deleteRecords(chain);
    store.update("DELETE FROM ledger_chains WHERE chain = ?", chain);
  }

  private static State readState(ResultSet row) throws SQLException {
    var tip = new Tip(row.getString("chain"), row.getLong("length"), row.getString("head"));
    var fault = new Break(tip.chain(), row.getLong("fault_seq"), row.getString("fault"), true);
    return new State(
        tip,
        row.getLong("checked"),
        row.getString("synced"),
        Optional.of(fault).filter(found -> !found.problem().isEmpty()));
  }

  private static LedgerRecord readRecord(ResultSet row) throws SQLException {
    var statement =
        new Statement(
            time(row.getLong(4)),
            row.getString(5),
            row.getString(6),
            Actor.parse(row.getString(7)),
            row.getString(8));
    return new LedgerRecord(
        row.getString(1),
        row.getLong(2),
        row.getString(3),
        statement,
        row.getString(9),
        row.getString(10));
  }

  private static Instant time(long microseconds) {
    return Instant.EPOCH.plus(microseconds, ChronoUnit.MICROS);
  }
}
