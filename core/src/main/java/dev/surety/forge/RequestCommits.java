package dev.surety.forge;

import dev.surety.base.UserError;
import dev.surety.git.Commit;
import dev.surety.git.Repository;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// A request's commits, present in the clone with their whole history.
///
/// @param baseTip the newest commit of the base branch, whose settings judge the request
/// @param target what the head is compared with: the base branch, as it was before any merge of the
///   request
public record RequestCommits(Commit baseTip, Commit target, Commit head) {
  /// Fetches what is missing. No ref is written, not even `FETCH_HEAD`; a shallow clone is
  /// deepened, since some rules read history.
  public static RequestCommits fetch(Repository repository, Project project, Request request) {
    var hint = "Run this in a clone of " + project.url() + " where `git fetch` works.";
    var remote =
        Remotes.of(repository)
            .holding(project)
            .orElseThrow(() ->
                new UserError("This repository has no remote to fetch the request from", hint));
    var branch = "refs/heads/" + request.baseBranch();
    var tip =
        request
            .baseTip()
            .orElseGet(() ->
                contact(repository, List.of("ls-remote", "--", remote, branch), hint)
                    .lines()
                    .filter(row -> row.endsWith("\t" + branch))
                    .map(row -> row.substring(0, row.indexOf('\t')))
                    .findFirst()
                    .orElseThrow(() ->
                        new UserError(remote + " has no branch " + request.baseBranch(), hint)));
    boolean shallow = Files.exists(repository.commonDirectory().resolve("shallow"));
    if (shallow
        || repository.findCommit(tip).isEmpty()
        || repository.findCommit(request.head()).isEmpty()) {
      var fetch =
          new ArrayList<>(
              List.of(
                  "fetch",
                  "--quiet",
                  "--no-tags",
                  "--no-prune",
                  "--no-write-fetch-head",
                  "--no-recurse-submodules",
                  "--refmap="));
      fetch.addAll(shallow ? List.of("--unshallow") : List.of());
      fetch.addAll(List.of("--", remote, branch));
      var headRef = project.headRef(request.number());
      try {
        contact(repository, Stream.concat(fetch.stream(), Stream.of(headRef)).toList(), hint);
      } catch (UserError _) {
        // A mirror has no request refs, and GitLab deletes old ones.
        contact(
            repository, Stream.concat(fetch.stream(), Stream.of(request.head())).toList(), hint);
      }
    }
    var head = present(repository, request.head());
    var base = present(repository, tip);
    // before.
    var before =
        repository
            .findCommit(request.mergeCommit())
            .filter(merge -> merge.parents().size() > 1)
            .map(merge -> merge.parents().getFirst())
            .orElse(tip);
    return new RequestCommits(base, repository.commit(before), head);
  }

  private static Commit present(Repository repository, String id) {
    return repository
        .findCommit(id)
        .orElseThrow(() ->
            new UserError(
                "The commit "
                    + Commit.abbreviate(id)
                    + " did not arrive with the request, which may have moved",
                "Check again."));
  }

  private static String contact(Repository repository, List<String> arguments, String hint) {
    try {
      return repository.git().run(arguments, "");
    } catch (UserError e) {
      throw new UserError(String.valueOf(e.getMessage()), hint, e);
    }
  }
}
