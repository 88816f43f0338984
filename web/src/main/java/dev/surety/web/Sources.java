package dev.surety.web;

import dev.surety.agent.Runs;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.Signers;
import dev.surety.store.Store;
import dev.surety.ticket.Board;
import dev.surety.verify.Verifier;
import dev.surety.work.Attempts;
import java.time.Instant;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// What the pages are made from. They only read it.
///
/// @param authority gives the default branch's settings and signers, as they are now
public record Sources(
    Repository repository,
    Store store,
    Ledger ledger,
    Supplier<Authority> authority,
    Verifier verifier) {
  /// What says whether a record counts.
  public record Authority(Config config, Signers signers) {}

  public Board board() {
    return new Board(repository, store);
  }

  public Attempts attempts() {
    return new Attempts(store);
  }

  public Runs runs() {
    return new Runs(store);
  }

  /// Whether this clone has all of these commits.
  public boolean holds(String... commits) {
    return Stream.of(commits)
        .allMatch(id -> id.matches("\\p{XDigit}{4,64}") && repository.findCommit(id).isPresent());
  }

  public Instant now() {
    return repository.host().clock().instant();
  }

  /// The name of the repository's folder.
  public String project() {
    return String.valueOf(repository.root().getFileName());
  }
}
