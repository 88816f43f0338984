package dev.surety.ledger;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Finds the broken chains.
///
/// Reading every record takes too long to do on each lookup in a large ledger. So the database's
/// triggers note any write to a verified record, and a lookup verifies only what they flagged.
final class Audit {
  /// Up to this many records, the first lookup of a process verifies them all anyway.
  private static final int SMALL = 5_000;

  private final Chains chains;
  private final Anchors anchors;
  private volatile boolean readInFull;

  Audit(Chains chains, Anchors anchors) {
    this.chains = chains;
    this.anchors = anchors;
  }

  List<Break> quick() {
    // Read first, since a writer moves the anchor last.
    var promised = anchors.all();
    var states = chains.states();
    boolean full =
        !readInFull
            && states.values().stream().mapToLong(state -> state.tip().length()).sum() <= SMALL;
    var breaks = check(states, promised, full);
    readInFull |= full && breaks.isEmpty();
    return breaks;
  }

  /// Like [#quick], but reads every record once however many there are.
  List<Break> once() {
    var breaks = quick();
    if (!readInFull) {
      breaks = thorough(List.of());
      readInFull = true;
    }
    return breaks;
  }

  /// Reads every record. `witnessed` are further tips that the chains must have passed through.
  List<Break> thorough(List<Tip> witnessed) {
    var promised = Stream.concat(anchors.all().stream(), witnessed.stream()).toList();
    var breaks = check(chains.states(), promised, true);
    for (var found : breaks) {
      if (!found.onRemote()) {
        var furthest =
            promised.stream()
                .filter(tip -> tip.chain().equals(found.chain()))
                .max(Comparator.comparingLong(Tip::length));
        chains.distrust(furthest.orElse(Tip.empty(found.chain())));
      }
    }
    return breaks;
  }

  /// Every tip that this clone knows `chain` to have reached.
  List<Tip> promises(String chain) {
    var anchored = anchors.all().stream().filter(tip -> tip.chain().equals(chain));
    return Stream.concat(anchored, Stream.of(chains.state(chain).tip())).toList();
  }

  private List<Break> check(Map<String, Chains.State> states, List<Tip> promised, boolean full) {
    var byChain = promised.stream().collect(Collectors.groupingBy(Tip::chain));
    var names = new TreeSet<>(states.keySet());
    names.addAll(byChain.keySet());
    if (full) {
      names.addAll(chains.namesInRecords());
    }
    var breaks = new ArrayList<Break>();
    for (var name : names) {
      var state = Optional.ofNullable(states.get(name)).orElseGet(() -> chains.state(name));
      var tips = byChain.getOrDefault(name, List.of());
      boolean untouched =
          !full
              && state.checked() == state.tip().length()
              && tips.stream()
                  .allMatch(tip -> chains.tipAt(name, tip.length()).equals(Optional.of(tip)));
      var local = untouched ? Optional.<Break>empty() : walk(state.tip(), tips);
      state.fault().or(() -> local).ifPresent(breaks::add);
    }
    return breaks;
  }

  private Optional<Break> walk(Tip end, List<Tip> promised) {
    var walk =
        new ChainWalk(
            Tip.empty(end.chain()), Stream.concat(promised.stream(), Stream.of(end)).toList());
    chains.after(end.chain(), Long.MIN_VALUE, record -> walk.step(record, _ -> false));
    // The row is read again, since another process may have appended during the walk.
    long length = chains.state(end.chain()).tip().length();
    return walk.reached().length() > length
        ? Optional.of(
            new Break(end.chain(), length + 1, "lies past the chain's recorded end", false))
        : walk.finish();
  }
}
