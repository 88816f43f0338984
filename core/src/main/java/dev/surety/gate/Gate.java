package dev.surety.gate;

import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.EvidenceSettings;
import dev.surety.config.GateSettings;
import dev.surety.forge.Forge;
import dev.surety.forge.ForgeError;
import dev.surety.forge.Pause;
import dev.surety.forge.Snapshot;
import dev.surety.git.Repository;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerSync;
import dev.surety.ledger.Signers;
import dev.surety.store.Store;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/// Decides whether one repository's requests may merge, and keeps each decision in the ledger.
public final class Gate {
  /// The commit status under which a decision is posted.
  public static final String STATUS = "surety/gate";

  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  /// How long CI may take to report anything after a push.
  private static final Duration CI_START = Duration.ofSeconds(30);

  private final Ledger ledger;
  private final Forge forge;
  private final Inquiry inquiry;

  /// A gate whose settings are the base's, unless `override` replaces them.
  public Gate(Repository repository, Store store, Forge forge, Optional<Config> override) {
    this.forge = forge;
    ledger = new Ledger(repository, store);
    inquiry = new Inquiry(ledger, forge.project(), override);
  }

  public Forge forge() {
    return forge;
  }

  public Ledger ledger() {
    return ledger;
  }

  /// Decides and records. No waiver is spent.
  public Decision check(int number) {
    return record(preview(number, Optional.empty()));
  }

  /// Decides on a merge that is about to happen at `pin`, which is empty if the merge names no
  /// head.
  public Decision admit(int number, String pin) {
    return admit(preview(number, Optional.of(pin)));
  }

  /// Lets a merge rely on a fresh decision: spends its waivers, and records it.
  public Decision admit(Decision decision) {
    if (!decision.allows() || decision.waivers().isEmpty()) {
      return record(decision);
    }
    var recorded =
        record(
            new Waivers(ledger)
                .spend(decision, ledgerRemote(decision))
                .map(decision::blockedBy)
                .orElse(decision));
    // The use is safe on the remote by now; sharing only tells other clones of it sooner.
    share(recorded);
    return recorded;
  }

  /// Decides without leaving a trace.
  public Decision preview(int number, Optional<String> pin) {
    Snapshot snapshot;
    try {
      snapshot = forge.snapshot(number);
    } catch (ForgeError e) {
      return Decision.unreadable(
          forge.project(), number, Reason.of("unreadable", "The request could not be read", e));
    }
    return Judge.decide(
        inquiry.gather(snapshot, pin),
        forge.mergeCommand(number, snapshot.request().head(), snapshot.method()));
  }

  /// Previews again and again until nothing is left to wait for, or `limit` has passed. It stays
  /// with the first head it saw, so a push in the meantime blocks.
  public Decision await(
      int number, Optional<String> pin, Duration limit, Consumer<Decision> waiting) {
    long start = System.nanoTime();
    var head = pin;
    for (var pause = FIRST_PAUSE;
        ;
        pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE))) {
      var decision = preview(number, head);
      var elapsed = Duration.ofNanos(System.nanoTime() - start);
      boolean pending =
          decision.outcome() == Outcome.WAIT
              || (elapsed.compareTo(CI_START) < 0 && awaitsCi(decision));
      if (!pending || elapsed.compareTo(limit) >= 0) {
        return decision;
      }
      head = head.or(() -> Optional.of(decision.head()).filter(id -> !id.isEmpty()));
      waiting.accept(decision);
      Pause.of(Collections.min(List.of(pause, limit.minus(elapsed))));
    }
  }

  private static boolean awaitsCi(Decision decision) {
    return decision.outcome() == Outcome.BLOCK
        && decision.reasons().stream()
            .filter(reason -> reason.outcome() == Outcome.BLOCK)
            .allMatch(
                reason -> Set.of(CheckReasons.NO_CHECKS, "check-missing").contains(reason.code()));
  }

  public Decision record(Decision decision) {
    ledger.append(Decision.KIND, subject(decision.request()), Actor.SURETY, decision);
    return decision;
  }

  /// The subject of the ledger's records about a request.
  public String subject(int number) {
    return Decision.subject(forge.project(), number);
  }

  /// Publishes a decision as a commit status on the head that it was made for.
  public void post(Decision decision) {
    var status =
        switch (decision.outcome()) {
          case ALLOW -> Forge.Status.SUCCESS;
          case WAIT, NEEDS_APPROVAL -> Forge.Status.PENDING;
          case BLOCK -> Forge.Status.FAILURE;
        };
    if (decision.allows()) {
      new Waivers(ledger).notePosted(decision);
    }
    var prefix = decision.outcome() == Outcome.NEEDS_APPROVAL ? "Needs a person's approval. " : "";
    forge.post(decision.head(), STATUS, status, prefix + decision.summary());
  }

  /// Replaces any earlier status while the gate waits to decide.
  public void postPending(Decision waiting) {
    forge.post(waiting.head(), STATUS, Forge.Status.PENDING, waiting.summary());
  }

  /// Sends this clone's records to the remote that the decision's base names.
  ///
  /// @return why that failed, if it did
  public Optional<UserError> share(Decision decision) {
    try {
      new LedgerSync(ledger, ledgerRemote(decision)).exchange();
      return Optional.empty();
    } catch (UserError e) {
      return Optional.of(e);
    }
  }

  /// Whether the base of a decision lets the main agent approve a waiver.
  public boolean acceptsStamps(Decision decision) {
    return config(decision).get(GateSettings.AGENT_WAIVERS);
  }

  /// Whose signatures count at the base of a decision.
  public Signers signers(Decision decision) {
    return Signers.of(ledger.repository().tree(decision.base()), config(decision));
  }

  private String ledgerRemote(Decision decision) {
    return config(decision).get(EvidenceSettings.REMOTE);
  }

  private Config config(Decision decision) {
    return inquiry.configAt(
        Optional.of(decision.base()).filter(id -> !id.isEmpty()).map(ledger.repository()::commit));
  }
}
