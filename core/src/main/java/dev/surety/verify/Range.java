package dev.surety.verify;

import dev.surety.git.Commit;
import dev.surety.git.Repository;
import java.util.List;
import java.util.Optional;

/// Two ends of a stretch of history.
public record Range(Commit base, Commit head) {
  /// Reads `BASE..HEAD` or `BASE...HEAD`, where a missing end means `HEAD`, as in git.
  public static Optional<Range> parse(Repository repository, String text) {
    var ends = text.split("\\.\\.\\.?", 2);
    if (ends.length < 2) {
      return Optional.empty();
    }
    return Optional.of(
        new Range(
            repository.commit(ends[0].isEmpty() ? "HEAD" : ends[0]),
            repository.commit(ends[1].isEmpty() ? "HEAD" : ends[1])));
  }

  /// The ids of the first-parent commits, oldest first.
  public List<String> firstParents(Repository repository) {
    return repository
        .git()
        .run("rev-list", "--first-parent", "--reverse", head.id(), "^" + base.id(), "--")
        .lines()
        .toList();
  }
}
