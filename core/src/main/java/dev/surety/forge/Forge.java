package dev.surety.forge;

import dev.surety.base.Plural;
import dev.surety.base.UserError;
import dev.surety.git.Repository;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// One repository on GitHub, GitLab or Gitea. Failures are thrown as [ForgeError].
public interface Forge {
  /// What a posted commit status says.
  enum Status {
    SUCCESS,
    PENDING,
    FAILURE
  }

  /// Finds the forge as `gh` and `glab` would.
  ///
  /// @param named `owner/name`, `HOST/owner/name` or a URL; empty for the clone's own repository
  /// @param kind the kind of forge, where the caller knows it
  static Forge open(Repository repository, Optional<String> named, Optional<ForgeKind> kind) {
    var remotes = Remotes.of(repository);
    var project = new Locator(repository.host(), remotes, kind).locate(named);
    var api = Api.of(repository.host(), project);
    return switch (project.kind()) {
      case GITHUB -> new GitHub(project, api, repository.host(), remotes.likelyBase(project));
      case GITLAB -> new GitLab(project, api, repository.host());
      case GITEA -> new Gitea(project, api);
    };
  }

  Project project();

  /// The number of the request that the user means by `7`, `#7`, `!7`, its URL or its branch.
  default int number(String typed) {
    var number =
        Pattern.compile(
                "(?:[#!]?|.*/(?:pulls?|merge_requests)/)(\\d{1,9})(?:(?<!^\\d{1,9})[/?#].*)?")
            .matcher(typed);
    if (number.matches()) {
      return Integer.parseInt(number.group(1));
    }
    var open = openRequestsFrom(typed);
    if (open.size() != 1) {
      throw new UserError(
          project().path()
              + " has "
              + Plural.of(open.size(), "open request")
              + " from a branch named "
              + typed,
          "Name the request by its number or its URL.");
    }
    return open.getFirst();
  }

  List<Integer> openRequestsFrom(String branch);

  /// Opens a request from a branch that has been pushed, and gives its number.
  int openRequest(String branch, String base, String title, String description);

  Request request(int number);

  /// The requests opened at or after a time, whatever became of them, oldest first.
  List<Request> openedSince(Instant time);

  /// The commit of the base branch that the forge last compared a request with; empty if unknown.
  String comparedWith(int number);

  /// Reads a request with its checks. Only a request that cannot be read at all is an error; any
  /// other part that cannot be read becomes an [Obstacle].
  Snapshot snapshot(int number);

  /// The review suggestions that can still be applied.
  List<Suggestion> suggestions(Request request);

  /// Those too that were applied or are outdated, each at the commit that it was made on.
  List<Suggestion> suggestionsEverMade(Request request);

  /// Asks once for a merge, on condition that `head` is still the request's head.
  ///
  /// @return whether the request only joined a merge queue or train
  boolean merge(int number, String head, MergeMethod method);

  /// A command line that merges the request only at this head.
  String mergeCommand(int number, String head, MergeMethod method);

  /// Sets a commit status.
  void post(String commit, String context, Status status, String description);

  /// Writes a comment, or rewrites the one that this account wrote earlier under the same `key`.
  void keepComment(int number, String key, String markdown);
}
