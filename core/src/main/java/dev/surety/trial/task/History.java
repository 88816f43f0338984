package dev.surety.trial.task;

import dev.surety.git.Commit;
import dev.surety.git.Repository;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// The changes that landed in a span of history, each once.
///
/// A merge is one change, compared with its first parent, and its own commits are not listed. A
/// merge that syncs two branches bundles unrelated changes, so those are listed in its place.
final class History {
  private static final Pattern SYNC_SUBJECT =
      Pattern.compile(
          "(?i)^(merge|sync)( remote-tracking)?( branch| tag)? ['`\"]?(\\w+/)?(main|master|trunk|stable|dev|develop|next|maint\\w*|release[\\w./-]*|v?\\d+(\\.(\\d+|x))+)['`\"]?(\\s|$)");
  private static final Pattern SQUASHED_REQUEST = Pattern.compile("\\([#!]\\d+\\)$");

  /// `bundled` counts the commits of a sync merge, and is 0 for any other change.
  record Landed(Commit commit, int bundled) {}

  private final Repository repository;
  private final Instant start;
  private final Deque<Commit> waiting = new ArrayDeque<>();
  private final Set<String> listed = new HashSet<>();
  private final List<Landed> landed = new ArrayList<>();

  private History(Repository repository, Instant start) {
    this.repository = repository;
    this.start = start;
  }

  /// The head's own line, newest first, and after it what sync merges brought in. Of a fix and its
  /// backport, the one on the main line so comes first.
  static List<Landed> of(Repository repository, Commit head, Duration span) {
    var history = new History(repository, head.time().minus(span));
    var since = "--max-age=" + Math.max(0, history.start.getEpochSecond());
    history.waiting.addAll(repository.commits("--first-parent", since, head.id()));
    while (!history.waiting.isEmpty()) {
      history.add(history.waiting.remove());
    }
    return history.landed;
  }

  private void add(Commit commit) {
    // Branches that are synced both ways lead to the same commits more than once.
    if (commit.time().isBefore(start) || !listed.add(commit.id())) {
      return;
    }
    var brought = commit.parents().size() < 2 ? List.<Commit>of() : broughtIn(commit);
    if (isSync(commit, brought)) {
      landed.add(new Landed(commit, brought.size()));
      waiting.addAll(brought);
    } else {
      landed.add(new Landed(commit, 0));
    }
  }

  /// The merged branches' own lines of commits.
  private List<Commit> broughtIn(Commit merge) {
    var arguments = new ArrayList<>(List.of("rev-list", "^" + merge.parents().getFirst()));
    var tips = merge.parents().subList(1, merge.parents().size());
    arguments.addAll(tips);
    var unseen =
        repository.git().run(arguments, "").lines().collect(Collectors.toCollection(HashSet::new));
    var line = new ArrayList<Commit>();
    for (var tip : tips) {
      for (var id = tip; unseen.remove(id); ) {
        line.add(repository.commit(id));
        id = line.getLast().parents().stream().findFirst().orElse("");
      }
    }
    return line;
  }

  /// A topic branch holds plain commits, and merges of its target to catch up. A branch that has
  /// taken in other branches or requests is a line of development.
  private boolean isSync(Commit merge, List<Commit> brought) {
    long requests =
        brought.stream()
            .filter(commit ->
                SQUASHED_REQUEST.matcher(commit.subject()).find()
                    || takesInOtherWork(commit, merge))
            .count();
    return requests > 1
        || merge.parents().size() > 2
        || (!brought.isEmpty() && SYNC_SUBJECT.matcher(merge.subject()).find());
  }

  private boolean takesInOtherWork(Commit commit, Commit merge) {
    return commit.parents().size() > 1
        && repository
            .git()
            .ask("merge-base", "--is-ancestor", commit.parents().get(1), merge.parents().getFirst())
            .isEmpty();
  }
}
