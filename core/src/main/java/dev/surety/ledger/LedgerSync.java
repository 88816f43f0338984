package dev.surety.ledger;

import dev.surety.base.Locks;
import dev.surety.git.RefLocks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/// Exchanges chains with a git remote. Nothing is taken from a copy that fails verification, and a
/// broken chain is never sent.
public final class LedgerSync {
  /// Counts of records, and every chain that is broken here or on the remote.
  public record Result(long received, long sent, List<Break> breaks) {}

  /// A push fails when another clone forwarded the same chain first.
  private static final int ATTEMPTS = 3;

  private final Ledger ledger;
  private final Chains chains;
  private final String remote;
  private final ChainRefs refs;

  /// `remote` is a remote's name or a URL.
  public LedgerSync(Ledger ledger, String remote) {
    this.ledger = ledger;
    this.remote = remote;
    chains = ledger.chains();
    refs = new ChainRefs(ledger.repository(), remote);
  }

  /// Takes in the remote's records and sends none, which needs no right to push.
  public Result pull() {
    return alone(() -> new Result(receive(refs.fetch()), 0, ledger.breaks()));
  }

  public Result exchange() {
    return alone(() -> {
      long received = 0;
      for (int attempt = 1; ; attempt++) {
        var theirs = refs.fetch();
        received += receive(theirs);
        var breaks = ledger.breaks();
        var staged = stage(theirs, breaks);
        if (staged.isEmpty()) {
          return new Result(received, 0, breaks);
        }
        var push = refs.push(staged.keySet());
        if (push.succeeded()) {
          refs.tracked().stream()
              .filter(ref -> staged.containsKey(ref.chain()))
              .forEach(ref -> chains.markSynced(ref.chain(), ref.commit()));
          return new Result(
              received, staged.values().stream().mapToLong(Long::longValue).sum(), breaks);
        }
        if (attempt == ATTEMPTS || push.timedOut()) {
          throw ChainRefs.unreachable("push the ledger to " + remote, push);
        }
      }
    });
  }

  private long receive(List<ChainRefs.Ref> theirs) {
    return ledger
        .store()
        .transaction(() -> {
          chains.replaceFaults(List.of());
          var damaged = ledger.breaksInFull();
          var faults = new ArrayList<Break>();
          long received = 0;
          for (var ref : theirs) {
            received += receive(ref, isIn(damaged, ref.chain()), faults);
          }
          chains.replaceFaults(faults);
          return received;
        });
  }

  private long receive(ChainRefs.Ref ref, boolean damaged, List<Break> faults) {
    var ours = chains.state(ref.chain());
    var theirs = ref.tip().orElse(Tip.empty(ref.chain()));
    if (!damaged && ours.synced().equals(ref.commit()) && ours.tip().length() >= theirs.length()) {
      return 0;
    }
    var promised = new ArrayList<>(ledger.audit().promises(ref.chain()));
    if (!damaged) {
      chains.tipAt(ref.chain(), theirs.length()).ifPresent(promised::add);
    } else if (promised.stream().anyMatch(tip -> tip.length() > theirs.length())) {
      // Restoring a shorter copy would quietly drop the records that followed.
      return 0;
    }
    var copy = new RemoteChain(ledger.repository(), ref);
    var known = damaged ? "" : ours.synced();
    var fault = copy.walk(known, chains, promised, _ -> {});
    if (fault.isPresent()) {
      faults.add(fault.get());
      return 0;
    }
    long kept = damaged ? 0 : ours.tip().length();
    if (theirs.length() > kept) {
      if (damaged) {
        chains.deleteRecords(ref.chain());
      }
      copy.walk(
          known,
          chains,
          promised,
          record -> {
            if (record.seq() > kept) {
              chains.insert(record);
            }
          });
      chains.advance(theirs);
    }
    chains.markSynced(ref.chain(), ref.commit());
    return Math.max(0, theirs.length() - kept);
  }

  /// Gives the number of records to send, by chain.
  private Map<String, Long> stage(List<ChainRefs.Ref> theirs, List<Break> breaks) {
    var byChain = theirs.stream().collect(Collectors.toMap(ChainRefs.Ref::chain, ref -> ref));
    var staged = new TreeMap<String, Long>();
    for (var tip : ledger.tips()) {
      var parent = Optional.ofNullable(byChain.get(tip.chain()));
      long ahead = tip.length() - parent.flatMap(ChainRefs.Ref::tip).map(Tip::length).orElse(0L);
      if (ahead > 0 && !isIn(breaks, tip.chain())) {
        refs.stage(chains, tip, parent);
        staged.put(tip.chain(), ahead);
      }
    }
    return staged;
  }

  private static boolean isIn(List<Break> breaks, String chain) {
    return breaks.stream().anyMatch(found -> found.chain().equals(chain));
  }

  /// Two syncs in one clone would fight over the refs that track the remote.
  private Result alone(Supplier<Result> work) {
    try (var _ = new Locks(ledger.store().folder().resolve("sync.lock")).exclusive("sync")) {
      RefLocks.clear(ledger.repository(), ChainRefs.TRACKING);
      return work.get();
    }
  }
}
