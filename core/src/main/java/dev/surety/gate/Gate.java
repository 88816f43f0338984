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
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/// Decides whether one repository's requests may merge, and keeps each decision in the ledger.
public final class Gate {
  /// The commit status under which a decision is posted.
  public static final String STATUS = "surety/gate";

  private final Ledger ledger;
  private final Forge forge;
  private final Store store;
  private final Optional<Config> override;

  /// What judged this gate's decisions, by commit.
  private final Map<String, Inquiry.Base> bases = new HashMap<>();

  /// A gate whose settings are the base's, unless `override` replaces them.
  public Gate(Repository repository, Store store, Forge forge, Optional<Config> override) {
    this.forge = forge;
    ledger = new Ledger(repository, store);
    this.store = store;
    this.override = override;
  }

  public Forge forge() {
    return forge;
  }

  public Ledger ledger() {
    return ledger;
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

  /// Decides without leaving a trace. `pin` is the head that a merge about to happen names.
  public Decision preview(int number, Optional<String> pin) {
    Snapshot snapshot;
    try {
      snapshot = forge.snapshot(number);
    } catch (ForgeError e) {
      return Decision.unreadable(
          forge.project(), number, Reason.of("unreadable", "The request could not be read", e));
    }
    var facts = new Inquiry(ledger, store, forge.project(), override).gather(snapshot, pin);
    facts.base().ifPresent(base -> bases.put(base.commit(), base));
    return Judge.decide(
        facts, forge.mergeCommand(number, snapshot.request().head(), snapshot.method()));
  }

  /// Previews again and again until nothing is left to wait for, or `limit` has passed. It stays
  /// with the first head it saw, so a push in the meantime blocks.
  public Decision await(
      int number, Optional<String> pin, Duration limit, Consumer<Decision> waiting) {
    long start = System.nanoTime();
    var head = pin;
    while (true) {
      var decision = preview(number, head);
      var pause =
          new Waiting(limit).pauseAfter(decision, Duration.ofNanos(System.nanoTime() - start));
      if (pause.isEmpty()) {
        return decision;
      }
      head = head.or(() -> Optional.of(decision.head()).filter(id -> !id.isEmpty()));
      waiting.accept(decision);
      Pause.of(pause.get());
    }
  }

  public Decision record(Decision decision) {
    ledger.append(Decision.KIND, subject(decision.request()), Actor.SURETY, decision);
    return decision;
  }

  /// The subject of the ledger's records about a request.
  public String subject(int number) {
    return Decision.subject(forge.project(), number);
  }

  /// Publishes a decision as a commit status on the head that it was made for. A forge never
  /// expires a status, so one that rests on a waiver stays pending: only [Merge] turns it green.
  public void post(Decision decision) {
    var waived = "Waived, for one merge: run `surety gate merge " + decision.request() + "`.";
    switch (decision.outcome()) {
      case ALLOW -> {
        if (decision.waivers().isEmpty()) {
          post(decision, Forge.Status.SUCCESS, decision.summary());
        } else {
          post(decision, Forge.Status.PENDING, waived);
        }
      }
      case NEEDS_APPROVAL ->
          post(decision, Forge.Status.PENDING, "Needs a person's approval. " + decision.summary());
      case WAIT -> postPending(decision);
      case BLOCK -> post(decision, Forge.Status.FAILURE, decision.summary());
    }
  }

  void post(Decision decision, Forge.Status status, String description) {
    forge.post(decision.head(), STATUS, status, description);
  }

  /// Replaces any earlier status while the gate waits to decide.
  public void postPending(Decision waiting) {
    post(waiting, Forge.Status.PENDING, waiting.summary());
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

  /// Whose signatures count at the base of a decision, which must have one.
  public Signers signers(Decision decision) {
    return Objects.requireNonNull(bases.get(decision.base())).signers();
  }

  private String ledgerRemote(Decision decision) {
    return config(decision).get(EvidenceSettings.REMOTE);
  }

  private Config config(Decision decision) {
    return Optional.ofNullable(bases.get(decision.base()))
        .map(Inquiry.Base::config)
        .or(() -> override)
        .orElse(Config.DEFAULTS);
  }
}
