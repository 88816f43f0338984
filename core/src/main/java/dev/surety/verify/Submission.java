package dev.surety.verify;

import dev.surety.base.Plural;
import dev.surety.base.UserError;
import dev.surety.git.Commit;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.rules.Claim;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Work handed in to be judged, before any claim or settings are attached.
///
/// @param base empty for a root commit
/// @param head the newest commit of the work; empty before a repository's first commit
/// @param after the resulting files, which differ from `head`'s when work is uncommitted
/// @param commits from `base` to `head`, oldest first
/// @param description what was chosen, in words
public record Submission(
    Optional<Commit> base,
    Optional<Commit> head,
    Tree after,
    List<Commit> commits,
    String description) {

  public Submission {
    commits = List.copyOf(commits);
  }

  /// One commit against its first parent. A merge brings the commits that it merged.
  public static Submission of(Repository repository, Commit commit) {
    var base =
        commit.parents().stream().findFirst().map(parent -> parent(repository, commit, parent));
    var description = (base.isEmpty() ? "root commit " : "commit ") + commit.shortId();
    return new Submission(
        base,
        Optional.of(commit),
        repository.tree(commit),
        since(repository, base, commit),
        description);
  }

  /// What `head` adds to `target`. It is compared with their merge base, so that later work on
  /// `target` is not taken for something `head` undid.
  public static Submission between(Repository repository, Commit target, Commit head) {
    var base = Optional.of(forkPoint(repository, List.of(target), head));
    var commits = since(repository, base, head);
    var description =
        Plural.of(commits.size(), "commit") + ", " + base.get().shortId() + ".." + head.shortId();
    return new Submission(base, Optional.of(head), repository.tree(head), commits, description);
  }

  /// `REV`, `BASE..HEAD` or `BASE...HEAD`.
  public static Submission named(Repository repository, String revisions) {
    var range = Range.parse(repository, revisions);
    return range.isPresent()
        ? between(repository, range.get().base(), range.get().head())
        : of(repository, repository.commit(revisions));
  }

  /// Files that no commit holds, such as an agent's, against the commit they started from.
  public static Submission uncommitted(Optional<Commit> base, Tree after, String description) {
    return new Submission(base, base, after, List.of(), description);
  }

  public boolean hasUncommittedWork() {
    return head.filter(commit -> commit.tree().equals(after.id())).isEmpty();
  }

  /// The commit messages, which are the claim unless another is given.
  public Claim messages() {
    var text = commits.stream().map(Commit::message).collect(Collectors.joining("\n\n"));
    return new Claim(text, commits.isEmpty() ? "" : commits.getLast().authorEmail());
  }

  static Commit forkPoint(Repository repository, List<Commit> targets, Commit head) {
    var first = targets.getFirst();
    if (targets.size() == 1 && (first.equals(head) || head.parents().contains(first.id()))) {
      return first;
    }
    var arguments =
        Stream.concat(Stream.of("merge-base", head.id()), targets.stream().map(Commit::id));
    return repository
        .git()
        .ask(arguments.toArray(String[]::new))
        .map(repository::commit)
        .orElseThrow(() ->
            new UserError(
                first.shortId()
                    + " and "
                    + head.shortId()
                    + " have no common history in this clone",
                "If it is shallow, run `git fetch --unshallow`. Otherwise name a range within one history."));
  }

  static List<Commit> since(Repository repository, Optional<Commit> base, Commit head) {
    if (base.equals(Optional.of(head))) {
      return List.of();
    }
    return base.isEmpty() || head.parents().equals(List.of(base.get().id()))
        ? List.of(head)
        : repository.commits("--reverse", "--topo-order", head.id(), "^" + base.get().id());
  }

  private static Commit parent(Repository repository, Commit commit, String id) {
    return repository
        .findCommit(id)
        .orElseThrow(() ->
            new UserError(
                "This shallow clone lacks the parent of "
                    + commit.shortId()
                    + ", so no rule can see what it changed",
                "Run `git fetch --unshallow`, or in GitHub Actions check out with `fetch-depth: 0`."));
  }
}
