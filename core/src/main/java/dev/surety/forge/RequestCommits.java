package dev.surety.forge;

import dev.surety.base.UserError;
import dev.surety.git.Commit;
import dev.surety.git.Git;
import dev.surety.git.Repository;
import java.nio.file.Files;
import java.util.List;
import java.util.function.BiFunction;

/// A request's commits, with their whole history.
///
/// @param repository where to read them: the clone, or for a shallow one a view that sees further
/// @param baseTip the newest commit of the base branch, whose settings judge the request
/// @param target what the head is compared with: the base branch, as it was before any merge of the
///   request
public record RequestCommits(
    Repository repository, Commit baseTip, Commit target, Commit head, boolean isView)
    implements AutoCloseable {
  /// Fetches what is missing. The clone's refs and its depth stay as they are.
  public static RequestCommits fetch(Repository clone, Project project, Request request) {
    var source = new Source(clone, project, request);
    var tip = request.baseTip().orElseGet(source::baseTip);
    if (!Files.exists(clone.commonDirectory().resolve("shallow"))) {
      if (clone.findCommit(tip).isEmpty() || clone.findCommit(request.head()).isEmpty()) {
        source.fetchInto(clone.git());
      }
      return read(clone, request, tip, false);
    }
    var cache = new HistoryCache(clone, project);
    if (!cache.holds(tip, request.head())) {
      source.fetchInto(cache.git());
      if (!cache.holds(tip, request.head())) {
        throw moved();
      }
      cache.remember(tip);
    }
    return read(cache.view(), request, tip, true);
  }

  @Override
  public void close() {
    if (isView) {
      repository.close();
    }
  }

  private static RequestCommits read(
      Repository repository, Request request, String tip, boolean isView) {
    var head = repository.findCommit(request.head()).orElseThrow(RequestCommits::moved);
    var base = repository.findCommit(tip).orElseThrow(RequestCommits::moved);
    var target =
        repository
            .findCommit(request.mergeCommit())
            .filter(merge -> merge.parents().size() > 1)
            .map(merge -> repository.commit(merge.parents().getFirst()))
            .orElse(base);
    return new RequestCommits(repository, base, target, head, isView);
  }

  private static UserError moved() {
    return new UserError(
        "The request's head or base did not arrive with it, and may have moved", "Check again.");
  }

  /// The remote of the clone that holds the request.
  private record Source(Repository local, Project project, Request request) {
    String baseTip() {
      return contact(local.git(), (git, remote) -> git.tip(remote, request.baseBranch()))
          .orElseThrow(
              () -> new UserError("The remote has no branch " + request.baseBranch(), hint()));
    }

    void fetchInto(Git destination) {
      var branch = "refs/heads/" + request.baseBranch();
      var _ =
          contact(
              destination,
              (git, remote) -> {
                try {
                  git.fetch(remote, List.of(branch, project.headRef(request.number())));
                } catch (UserError _) {
                  // A mirror has no request refs, and GitLab deletes old ones.
                  git.fetch(remote, List.of(branch, request.head()));
                }
                return remote;
              });
    }

    private <T> T contact(Git git, BiFunction<Transport, String, T> call) {
      var remote =
          Remotes.of(local)
              .holding(project)
              .orElseThrow(() ->
                  new UserError("This repository has no remote to fetch the request from", hint()));
      var transport = new Transport(local.host(), git);
      try {
        return call.apply(transport, remote);
      } catch (UserError e) {
        throw new UserError(String.valueOf(e.getMessage()), hint(), e);
      }
    }

    private String hint() {
      return "Run this in a clone of " + project.url() + " where `git fetch` works.";
    }
  }
}
