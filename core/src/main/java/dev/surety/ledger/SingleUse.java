package dev.surety.ledger;

import dev.surety.git.Repository;
import java.util.Optional;
import java.util.UUID;

/// Spends a record, such as a waiver, exactly once.
public final class SingleUse {
  private static final String KIND = "spending";

  private SingleUse() {}

  /// The record of its use, if this clone has one.
  public static Optional<LedgerRecord> spending(Ledger ledger, LedgerRecord record) {
    return ledger.find(KIND, record.id()).stream().findFirst();
  }

  /// Whether this call was the one use. With a remote that holds across clones, since creating a
  /// ref there is atomic. When the remote cannot say, the result is a [UserError].
  public static boolean spend(
      Ledger ledger, LedgerRecord record, Optional<String> remote, Object body) {
    if (!isUnspent(ledger, record)
        || (remote.isPresent() && !reserve(ledger.repository(), remote.get(), record))) {
      return false;
    }
    return ledger
        .store()
        .transaction(() -> {
          boolean unspent = isUnspent(ledger, record);
          if (unspent) {
            ledger.append(KIND, record.id(), Actor.SURETY, body);
          }
          return unspent;
        });
  }

  /// A broken chain may hide the use.
  private static boolean isUnspent(Ledger ledger, LedgerRecord record) {
    ledger.requireWhole();
    return spending(ledger, record).isEmpty();
  }

  private static boolean reserve(Repository repository, String remote, LedgerRecord record) {
    var ref = "refs/surety/spent/" + record.id();
    var git =
        repository.git().withOptions("-c", "user.name=Surety", "-c", "user.email=surety@localhost");
    // The random word keeps two clones from making the same commit, and both seeming to win.
    var commit =
        git.run(
            "commit-tree", "--no-gpg-sign", "-m", "Spent " + UUID.randomUUID(), git.run("mktree"));
    var push =
        ChainRefs.push(
            repository, "--force-with-lease=" + ref + ":", "--", remote, commit + ":" + ref);
    if (push.succeeded()) {
      return true;
    }
    var holder = ChainRefs.talk(repository, "ls-remote", "--exit-code", "--", remote, ref);
    if (!holder.succeeded()) {
      throw ChainRefs.unreachable(
          "reserve " + record.kind() + " " + record.id() + " on " + remote, push);
    }
    return holder.stdout().text().startsWith(commit);
  }
}
