package dev.surety.ledger;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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

  private static final long NEVER = -1;

  private final Chains chains;
  private final Anchors anchors;

  /// The database's revision when every record was last read.
  private volatile long readAt = NEVER;

  Audit(Chains chains, Anchors anchors) {
    this.chains = chains;
    this.anchors = anchors;
  }

  List<Break> quick() {
    return readAt == NEVER && chains.size() <= SMALL ? once() : check(List.of(), false);
  }

  /// Like [#quick], but reads every record however many there are, unless it has done so and no
  /// other process has written since.
  List<Break> once() {
    long revision = chains.revision();
    var breaks = check(List.of(), revision != readAt);
    readAt = revision;
    return breaks;
  }

  /// Reads every record. `witnessed` are further tips that the chains must have passed through.
  List<Break> thorough(List<Tip> witnessed) {
    return check(witnessed, true);
  }

  /// Every tip that this clone knows `chain` to have reached.
  List<Tip> promises(String chain) {
    var anchored = anchors.all().stream().filter(tip -> tip.chain().equals(chain));
    return Stream.concat(anchored, Stream.of(chains.state(chain).tip())).toList();
  }

  private List<Break> check(List<Tip> witnessed, boolean full) {
    // The anchors are read first, since a writer moves them last.
    var byChain =
        Stream.concat(anchors.all().stream(), witnessed.stream())
            .collect(Collectors.groupingBy(Tip::chain));
    var states = chains.states();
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
      if (local.isPresent() && full) {
        chains.distrust(
            tips.stream().max(Comparator.comparingLong(Tip::length)).orElse(Tip.empty(name)));
      }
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
