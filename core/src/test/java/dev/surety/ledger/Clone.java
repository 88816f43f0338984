package dev.surety.ledger;

import dev.surety.base.Host;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/// A repository with a ledger, and a bare remote that it can share with others.
record Clone(TestRepository git, Repository repository, Store store) implements AutoCloseable {
  record Note(String text) {}

  static Clone in(Path folder, String name) {
    var git = new TestRepository(folder.resolve(name));
    git.git("init", "--quiet", "--bare", folder.resolve("remote.git").toString());
    git.git("remote", "add", "origin", folder.resolve("remote.git").toString());
    return open(git, git.root(), Clock.systemUTC());
  }

  static Clone open(TestRepository git, Path root, Clock clock) {
    var repository = Repository.open(new Host(git.environment(), clock), root);
    return new Clone(git, repository, Store.open(repository.stateDirectory()));
  }

  Ledger ledger() {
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

  LedgerSync.Result sync() {
    return new LedgerSync(ledger(), "origin").exchange();
  }

  @Override
  public void close() {
    store.close();
    repository.close();
  }
}
