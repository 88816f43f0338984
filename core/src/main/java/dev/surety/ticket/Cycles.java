package dev.surety.ticket;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Looks for tickets that wait for themselves.
final class Cycles {
  private Cycles() {}

  /// A cycle that can be reached from `starts`, with its first id repeated at the end.
  static Optional<List<String>> find(TicketTable table, Collection<String> starts) {
    var cleared = new HashSet<String>();
    var path = new LinkedHashSet<String>();
    var remaining = new ArrayDeque<Iterator<String>>();
    remaining.push(starts.iterator());
    while (!remaining.isEmpty()) {
      if (!remaining.element().hasNext()) {
        remaining.pop();
        if (!path.isEmpty()) {
          cleared.add(path.removeLast());
        }
        continue;
      }
      var id = remaining.element().next();
      if (path.contains(id)) {
        return Optional.of(
            Stream.concat(path.stream().dropWhile(step -> !step.equals(id)), Stream.of(id))
                .toList());
      }
      if (!cleared.contains(id)) {
        path.add(id);
        remaining.push(
            table.linksFrom(id).stream()
                .filter(link -> Link.BLOCKING.contains(link.type()))
                .map(Link::target)
                .iterator());
      }
    }
    return Optional.empty();
  }

  static String describe(List<String> cycle) {
    var shown =
        cycle.size() <= 12
            ? cycle
            : List.of(
                cycle.get(0), cycle.get(1), "...", cycle.get(cycle.size() - 2), cycle.getLast());
    return String.join(" -> ", shown);
  }
}
