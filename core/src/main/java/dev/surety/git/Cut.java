package dev.surety.git;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// A place at which two long texts agree, so that each side of it can be compared on its own. The
/// histogram algorithm takes quadratic time over thousands of scattered edits.
record Cut(int oldIndex, int newIndex) {
  private static final int LONG = 4000;
  private static final int SPACING = 250;
  private static final int REPEATED = -1;

  private record Link(Cut cut, @Nullable Link earlier) {}

  /// The cuts in order, ending with the ends of the texts.
  static List<Cut> through(List<String> before, List<String> after) {
    var cuts = new ArrayDeque<>(List.of(new Cut(before.size(), after.size())));
    for (var link = before.size() > LONG ? longestChain(before, after) : null;
        link != null;
        link = link.earlier()) {
      if (cuts.getFirst().oldIndex() - link.cut().oldIndex() >= SPACING) {
        cuts.addFirst(link.cut());
      }
    }
    return List.copyOf(cuts);
  }

  /// The most lines that occur once in each text and keep their order, found by patience sorting.
  private static @Nullable Link longestChain(List<String> before, List<String> after) {
    var inBefore = places(before);
    var inAfter = places(after);
    var piles = new TreeMap<Integer, Link>();
    for (int index = 0; index < before.size(); index++) {
      int place = inAfter.getOrDefault(before.get(index), REPEATED);
      if (place != REPEATED && inBefore.getOrDefault(before.get(index), REPEATED) == index) {
        var lower = piles.lowerEntry(place);
        piles.tailMap(place, false).pollFirstEntry();
        piles.put(place, new Link(new Cut(index, place), lower == null ? null : lower.getValue()));
      }
    }
    return piles.isEmpty() ? null : piles.lastEntry().getValue();
  }

  private static Map<String, Integer> places(List<String> lines) {
    var places = new HashMap<String, Integer>();
    for (int index = 0; index < lines.size(); index++) {
      places.merge(lines.get(index), index, (_, _) -> REPEATED);
    }
    return places;
  }
}
