package dev.surety.ledger;

import dev.surety.base.Host;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;

/// A repository with a store and a ledger.
public record Clone(TestRepository git, Repository repository, Store store)
    implements AutoCloseable {
  record Note(String text) {}

  public static Clone in(Path folder) {
    var git = new TestRepository(folder);
    return open(git, git.root(), Clock.systemUTC());
  }

  /// One of the clones in `folder`, which share a bare remote there.
  static Clone sharing(Path folder, String name) {
    var clone = in(folder.resolve(name));
    clone.git.git("init", "--quiet", "--bare", folder.resolve("remote.git").toString());
    clone.git.git("remote", "add", "origin", folder.resolve("remote.git").toString());
    return clone;
  }

  static Clone open(TestRepository git, Path root, Clock clock) {
    var repository = Repository.open(new Host(git.environment(), clock), root);
    var store = Store.open(repository.stateDirectory());
    store.update("PRAGMA synchronous = OFF");
    return new Clone(git, repository, store);
  }

  public Ledger ledger() {
    return new Ledger(repository, store);
  }

  LedgerRecord note(String text) {
    return ledger().append("note", "subject", Actor.SURETY, new Note(text));
  }

  List<String> notes() {
    return ledger().find("note", "subject").stream()
        .map(record -> record.body(Note.class).text())
        .toList();
  }

  /// Adds records of another kind after `last`, faster than appending would.
  void fill(LedgerRecord last, int count) {
    var chains = new Chains(store);
    store.atomically(() -> {
      var tip = last.tip();
      for (int i = 0; i < count; i++) {
        var record =
            LedgerRecord.after(
                tip, new Statement(last.time(), "filler", "n" + i, Actor.SURETY, "{}"), "");
        chains.insert(record);
        tip = record.tip();
      }
      chains.advance(tip);
    });
  }

  /// Runs statements, separated by semicolons, as another process would.
  void tamper(String statements) {
    try (var other = Store.open(store.folder())) {
      Stream.of(statements.split(";", -1)).forEach(sql -> other.update(sql));
    }
  }

  LedgerSync.Result sync() {
    return new LedgerSync(ledger(), "origin").exchange();
  }

  @Override
  public void close() {
    store.close();
    repository.close();
  }
}
