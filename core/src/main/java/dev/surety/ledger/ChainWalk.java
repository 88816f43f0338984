package dev.surety.ledger;

import dev.surety.base.Plural;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;

/// Follows a chain record by record, and keeps the first break.
final class ChainWalk {
  private final List<Tip> promised;
  private Tip reached;
  private Optional<Break> broken = Optional.empty();

  /// `promised` are points that the chain is known to have passed through.
  ChainWalk(Tip start, List<Tip> promised) {
    this.reached = start;
    this.promised = promised;
  }

  /// `isElsewhere` tells whether the record with a number is stored in some other place.
  void step(LedgerRecord record, LongPredicate isElsewhere) {
    long expected = reached.length() + 1;
    if (record.seq() != expected) {
      fail(isElsewhere.test(expected) ? "was reordered" : "was removed");
    } else if (!record.prev().equals(reached.head())) {
      fail(
          record.isIntact()
              ? "no longer follows the record before it, which was replaced"
              : "was reordered or edited");
    } else if (!record.isIntact() || !record.chain().equals(reached.chain())) {
      fail("was edited");
    } else if (promised.stream()
        .anyMatch(tip -> tip.length() == expected && !tip.head().equals(record.hash()))) {
      fail("or one before it was rewritten");
    } else if (broken.isEmpty()) {
      reached = record.tip();
    }
  }

  void fail(String problem) {
    if (broken.isEmpty()) {
      broken = Optional.of(new Break(reached.chain(), reached.length() + 1, problem, false));
    }
  }

  boolean isBroken() {
    return broken.isPresent();
  }

  Tip reached() {
    return reached;
  }

  Optional<Break> finish() {
    long length = promised.stream().mapToLong(Tip::length).max().orElse(0);
    if (length > reached.length()) {
      fail("is gone: the chain was truncated from " + Plural.of(length, "record"));
    }
    return broken;
  }
}
