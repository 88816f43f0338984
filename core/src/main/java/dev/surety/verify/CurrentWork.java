package dev.surety.verify;

import dev.surety.base.Parallel;
import dev.surety.base.Plural;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.VerifySettings;
import dev.surety.git.Checkout;
import dev.surety.git.Commit;
import dev.surety.git.DefaultBranch;
import dev.surety.git.Repository;
import java.util.Optional;

/// What `verify` judges when it is given no revision.
public final class CurrentWork {
  private CurrentWork() {}

  /// The current branch with its uncommitted work, or on a clean default branch the last commit.
  /// `repository` must be a view from [Repository#writingObjectsTo].
  public static Submission choose(Repository repository, Optional<Config> override) {
    requireCheckout(repository);
    var snapshot = Parallel.start(() -> Checkout.working(repository));
    var found = repository.findCommit("HEAD");
    var branch = defaultBranch(repository, override, found);
    var files = Parallel.result(snapshot);
    if (found.isEmpty()) {
      return Submission.uncommitted(found, files, "the files of a repository with no commit yet");
    }
    var head = found.get();
    boolean clean = head.tree().equals(files.id());
    var elsewhere = branch.filter(target -> !target.isCheckedOut());
    var base =
        elsewhere.map(target -> Submission.forkPoint(repository, target.tips(), head)).orElse(head);
    if (base.equals(head)) {
      var why = branch.isEmpty() ? " (no default branch was found)" : "";
      if (!clean) {
        return Submission.uncommitted(
            found, files, "uncommitted work, against " + head.shortId() + why);
      }
      var last = Submission.of(repository, head);
      return new Submission(
          last.base(), found, files, last.commits(), "the last commit, " + head.shortId() + why);
    }
    var commits = Submission.since(repository, Optional.of(base), head);
    var description =
        Plural.of(commits.size(), "commit")
            + (clean ? "" : " and uncommitted work")
            + ", against the merge base with "
            + elsewhere.orElseThrow().name()
            + " ("
            + base.shortId()
            + ")";
    return new Submission(Optional.of(base), found, files, commits, description);
  }

  public static Submission staged(Repository repository) {
    requireCheckout(repository);
    return Submission.uncommitted(
        repository.findCommit("HEAD"), Checkout.staged(repository), "the staged changes");
  }

  /// The branch's name comes from the detected default branch's own settings, so that work under
  /// judgement cannot name itself as its base.
  private static Optional<DefaultBranch> defaultBranch(
      Repository repository, Optional<Config> override, Optional<Commit> head) {
    var detected = DefaultBranch.find(repository, Optional.empty());
    var trusted = detected.map(branch -> branch.tips().getFirst()).or(() -> head);
    var configured =
        override
            .orElseGet(() -> Verifier.configOf(repository, trusted))
            .get(VerifySettings.DEFAULT_BRANCH);
    return configured.isEmpty() ? detected : DefaultBranch.find(repository, configured);
  }

  private static void requireCheckout(Repository repository) {
    if (repository.isBare()) {
      throw new UserError(
          "This repository has no checkout to judge",
          "Name a commit or a range, as in `surety verify HEAD`.");
    }
  }
}
