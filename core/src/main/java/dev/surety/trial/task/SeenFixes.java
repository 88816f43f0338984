package dev.surety.trial.task;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Recognises a fix that landed twice, as a cherry-pick or as a backport with some polish.
final class SeenFixes {
  /// The share of the smaller change's lines, in its code and in its tests, that a twin repeats.
  private static final double SHARED = 0.8;

  /// The lines are kept as hashes, without their place in the file.
  private record Seen(String commit, Set<Integer> code, Set<Integer> tests) {}

  private final Map<List<String>, List<Seen>> bySourcePaths = new HashMap<>();

  /// The short id of the same fix, if it was seen. Otherwise this one is remembered.
  Optional<String> twinOf(Fix fix) {
    var source = fix.files(FileRole.SOURCE);
    var seen = new Seen(fix.commit().shortId(), lines(source), lines(fix.files(FileRole.TEST)));
    var others =
        bySourcePaths.computeIfAbsent(
            source.stream().map(FileChange::path).toList(), _ -> new ArrayList<>());
    var twin =
        others.stream()
            .filter(
                other -> overlap(seen.code(), other.code()) && overlap(seen.tests(), other.tests()))
            .findFirst();
    if (twin.isEmpty()) {
      others.add(seen);
    }
    return twin.map(Seen::commit);
  }

  private static boolean overlap(Set<Integer> one, Set<Integer> other) {
    long shared = one.stream().filter(other::contains).count();
    return shared > 0 && shared >= SHARED * Math.min(one.size(), other.size());
  }

  private static Set<Integer> lines(List<FileChange> files) {
    var hashes = new HashSet<Integer>();
    for (var file : files) {
      if (!file.isText()) {
        hashes.add(file.entry().hashCode());
      }
      for (var hunk : file.hunks()) {
        hunk.removed().stream()
            .filter(line -> !line.isBlank())
            .forEach(line -> hashes.add(("-" + line.strip()).hashCode()));
        hunk.added().stream()
            .filter(line -> !line.isBlank())
            .forEach(line -> hashes.add(("+" + line.strip()).hashCode()));
      }
    }
    return hashes;
  }
}
