package dev.surety.rules.revert;

import dev.surety.git.Hunk;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/// Where each item of an earlier sequence stands in a later one.
final class Alignment {
  static final int GONE = -1;

  private final List<Hunk> hunks;
  private final int[] forward;
  private final BitSet added = new BitSet();

  private Alignment(List<Hunk> hunks, int size) {
    this.hunks = hunks;
    forward = new int[size];
    int index = 0;
    int shift = 0;
    for (var hunk : hunks) {
      for (; index < hunk.oldEnd(); index++) {
        forward[index] = index < hunk.oldStart() ? index + shift : GONE;
      }
      shift = hunk.newEnd() - hunk.oldEnd();
      added.set(hunk.newStart(), hunk.newEnd());
    }
    for (; index < size; index++) {
      forward[index] = index + shift;
    }
  }

  static Alignment of(List<String> earlier, List<String> later) {
    return new Alignment(Hunk.between(earlier, later), earlier.size());
  }

  /// The same, found by comparing in the other direction. Where two lines trade places, either can
  /// be called the one that moved; this way a step back is read as the step forward was.
  static Alignment backwards(List<String> earlier, List<String> later) {
    var hunks =
        Hunk.between(later, earlier).stream()
            .map(hunk -> new Hunk(hunk.newStart(), hunk.added(), hunk.oldStart(), hunk.removed()))
            .toList();
    return new Alignment(hunks, earlier.size());
  }

  List<Hunk> hunks() {
    return hunks;
  }

  /// The later index of an earlier item, or [#GONE].
  int follow(int index) {
    return index == GONE ? GONE : forward[index];
  }

  boolean isNew(int laterIndex) {
    return laterIndex != GONE && added.get(laterIndex);
  }

  /// The hunk that removes an earlier item, which must be gone.
  Hunk removing(int index) {
    int found =
        Collections.binarySearch(
            hunks,
            new Hunk(index, List.of(), 0, List.of()),
            (one, other) -> one.oldStart() - other.oldStart());
    return hunks.get(found >= 0 ? found : -found - 2);
  }
}
