package dev.surety.ab;

import dev.surety.base.Json;
import dev.surety.store.Store;
import java.util.List;
import java.util.Optional;

/// The stored comparisons, their reviews and their memos.
public record Contests(Store store) {
  /// Oldest first.
  public List<Contest> all() {
    return select("");
  }

  public List<Contest> unfinished() {
    return select("WHERE memo IS NULL");
  }

  public Optional<Contest> find(String id) {
    return select("WHERE id = ?", id).stream().findFirst();
  }

  public Optional<Memo> memo(String id) {
    return store.first(
        "SELECT memo FROM contests WHERE id = ? AND memo IS NOT NULL",
        row -> Json.read(row.getString(1), Memo.class),
        id);
  }

  public PairReview review(String ticket) {
    return store
        .first(
            "SELECT json FROM contest_reviews WHERE ticket = ?",
            row -> Json.read(row.getString(1), PairReview.class),
            ticket)
        .orElse(PairReview.NEW);
  }

  void save(Contest contest) {
    store.update(
        "INSERT INTO contests VALUES (?, ?, NULL) ON CONFLICT DO UPDATE SET json = excluded.json",
        contest.id(),
        Json.write(contest));
  }

  void save(String ticket, PairReview review) {
    store.update(
        "INSERT OR REPLACE INTO contest_reviews VALUES (?, ?)", ticket, Json.write(review));
  }

  void save(Memo memo) {
    store.update("UPDATE contests SET memo = ? WHERE id = ?", Json.write(memo), memo.id());
  }

  private List<Contest> select(String clause, Object... arguments) {
    return store.query(
        "SELECT json FROM contests " + clause + " ORDER BY rowid",
        row -> Json.read(row.getString(1), Contest.class),
        arguments);
  }
}
