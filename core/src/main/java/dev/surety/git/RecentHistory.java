package dev.surety.git;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// The first-parent commits that led up to a base within some time, and what they did to given
/// files. Work that came by a merge counts from when it was merged. A root commit is not part of
/// it.
public final class RecentHistory {
  /// What one commit did to one file.
  public record Edit(Commit commit, FileChange file) {}

  /// Longer histories are sampled at this many points and bisected where a file differs. That
  /// overlooks only an edit which was itself undone between two neighbouring points.
  private static final int SAMPLES = 128;

  private final Repository repository;

  /// Newest first. The last is the state before the oldest recent commit.
  private final List<String> commits = new ArrayList<>();

  private final List<String> trees = new ArrayList<>();
  private final boolean cut;

  public RecentHistory(Repository repository, Commit base, Instant since) {
    this.repository = repository;
    var age = "--max-age=" + Math.max(0, since.getEpochSecond());
    var rows =
        base.time().isBefore(since)
            ? List.<String>of()
            : repository
                .git()
                .run("rev-list", "--first-parent", "--format=%T", age, base.id(), "--")
                .lines()
                .toList();
    for (int i = 0; i < rows.size(); i += 2) {
      commits.add(rows.get(i).substring("commit ".length()));
      trees.add(rows.get(i + 1));
    }
    var parent =
        commits.isEmpty()
            ? Optional.<String>empty()
            : repository.commit(commits.getLast()).parents().stream().findFirst();
    var earlier = parent.flatMap(repository::findCommit);
    earlier.ifPresent(commit -> {
      commits.add(commit.id());
      trees.add(commit.tree());
    });
    cut = parent.isPresent() && earlier.isEmpty();
  }

  /// Whether a shallow clone ends inside the period.
  public boolean isCut() {
    return cut;
  }

  /// The edits to each of the base's `paths`, newest first, through renames.
  public Map<String, List<Edit>> editsOf(List<String> paths) {
    var traces = paths.stream().map(Trace::new).toList();
    int last = commits.size() - 1;
    int stride = Math.max(1, Math.ceilDiv(last, SAMPLES));
    for (int newer = 0; newer < last; newer += stride) {
      search(newer, Math.min(last, newer + stride), traces);
    }
    var edits = new HashMap<String, List<Edit>>();
    for (int i = 0; i < paths.size(); i++) {
      edits.put(paths.get(i), traces.get(i).edits);
    }
    return edits;
  }

  /// One file on its way back through history.
  private static final class Trace {
    final List<Edit> edits = new ArrayList<>();
    String path;

    Trace(String path) {
      this.path = path;
    }
  }

  private void search(int newer, int older, List<Trace> traces) {
    var after = new Tree(repository, trees.get(newer));
    var before = new Tree(repository, trees.get(older));
    var differing =
        traces.stream()
            .filter(trace -> !file(after, trace.path).equals(file(before, trace.path)))
            .toList();
    if (differing.isEmpty()) {
      return;
    }
    if (older > newer + 1) {
      int middle = (newer + older) >>> 1;
      search(newer, middle, differing);
      search(middle, older, differing);
      return;
    }
    var commit = repository.commit(commits.get(newer));
    var renames = new HashMap<String, FileChange>();
    if (differing.stream().anyMatch(trace -> file(before, trace.path).isEmpty())) {
      repository.diff(before, after).stream()
          .filter(FileChange::isRenamed)
          .forEach(file -> renames.put(file.path(), file));
    }
    for (var trace : differing) {
      var path = trace.path;
      var inPlace =
          new FileChange(
              repository,
              path,
              path,
              file(before, path).orElse(null),
              file(after, path).orElse(null));
      var file = renames.getOrDefault(path, inPlace);
      trace.edits.add(new Edit(commit, file));
      trace.path = file.oldPath();
    }
  }

  private static Optional<Entry> file(Tree tree, String path) {
    return tree.entry(path).filter(entry -> !entry.isFolder());
  }
}
