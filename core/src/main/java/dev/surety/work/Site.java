package dev.surety.work;

import dev.surety.agent.Runs;
import dev.surety.base.Locks;
import dev.surety.config.Config;
import dev.surety.git.Commit;
import dev.surety.git.Repository;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.Signers;
import dev.surety.patrol.Notifier;
import dev.surety.patrol.Patrol;
import dev.surety.patrol.Pauses;
import dev.surety.sandbox.Sandbox;
import dev.surety.store.Store;
import dev.surety.testrun.TestRunner;
import dev.surety.testrun.Trust;
import dev.surety.ticket.Board;
import dev.surety.ticket.Closure;
import dev.surety.ticket.Ticket;
import dev.surety.ticket.evidence.TicketEvidence;
import dev.surety.verify.Verifier;
import java.time.Instant;
import java.util.Optional;

/// What every part of the scheduler works with.
///
/// @param notifier carries today's settings, which cast the roles and set the limits
/// @param override settings that also replace those of each change's base
public record Site(
    Repository repository,
    Store store,
    Notifier notifier,
    Optional<Config> override,
    Sandbox sandbox,
    Access access,
    int parallel) {
  public Config config() {
    return notifier.config();
  }

  public Instant now() {
    return repository.host().clock().instant();
  }

  public void log(String line) {
    notifier.log().accept(line);
  }

  public Board board() {
    return new Board(repository, store);
  }

  public Ledger ledger() {
    return new Ledger(repository, store);
  }

  public Attempts attempts() {
    return new Attempts(store);
  }

  public Pauses pauses() {
    return new Pauses(store, repository.host().clock());
  }

  public Spending spending() {
    return new Spending(new Runs(store), config(), repository.host().clock());
  }

  Attempt save(Attempt attempt) {
    return attempts().save(attempt, now());
  }

  Patrol patrol() {
    return new Patrol(repository, store, notifier);
  }

  Locks locks() {
    return new Locks(store.folder().resolve("work.lock"));
  }

  Branches branches() {
    return new Branches(repository);
  }

  /// The settings that judge a change to `base`. Until some are committed, the checkout's do.
  Config judging(Commit base) {
    return override.orElseGet(() ->
        repository.tree(base).has(Config.FILE_NAME)
            ? Verifier.configOf(repository, Optional.of(base))
            : config());
  }

  Signers signers(Commit base) {
    return Signers.of(repository.tree(base), judging(base));
  }

  TestRunner tests(Commit base) {
    // What has landed is still the agents' work, until it reaches the default branch.
    var trust = Trust.agentsWorkOn(() -> Trust.mainLine(repository, config(), base));
    return new TestRunner(repository.host(), store, judging(base), sandbox, trust);
  }

  TicketEvidence evidence(Ticket ticket, Commit base) {
    return new TicketEvidence(ledger(), signers(base), judging(base), ticket.owners());
  }

  boolean hasSpec(Ticket ticket) {
    return !ledger().find(Closure.ATTACHMENT, ticket.id()).isEmpty();
  }

  /// The ticket that says what to do: for a side of an A/B pair, the one that both sides share.
  Ticket subject(Attempt attempt) {
    var ticket = board().require(attempt.ticket());
    return ticket.parent().filter(_ -> attempt.inContest()).map(board()::require).orElse(ticket);
  }
}
