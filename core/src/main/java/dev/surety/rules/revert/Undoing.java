package dev.surety.rules.revert;

import dev.surety.rules.Words;
import java.util.List;
import java.util.stream.Stream;

/// One place where a change takes back what a recent commit did.
///
/// @param line where in the new file; in the old one, if the file was deleted
/// @param lost the commit's lines that the change removes
/// @param returned the lines from before the commit that are back
/// @param certain false when it could as well be new work that happens to resemble the old
record Undoing(int line, List<String> lost, List<String> returned, boolean certain) {
  List<String> lines() {
    return Stream.concat(lost.stream(), returned.stream()).toList();
  }

  /// A lone `else` or `return false` comes and goes in any rewrite.
  boolean isTelling() {
    boolean statement =
        lines().stream().anyMatch(line -> Words.names(line).size() > 1 || line.contains("("));
    return (!lost.isEmpty() && !returned.isEmpty())
        || size() > 2
        || (statement && !Words.of(lines()).isEmpty());
  }

  int size() {
    return Math.max(lost.size(), returned.size());
  }
}
