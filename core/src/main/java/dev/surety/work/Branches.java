package dev.surety.work;

import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import dev.surety.git.Commit;
import dev.surety.git.Git;
import dev.surety.git.Repository;
import dev.surety.testrun.RunnerCache;
import dev.surety.ticket.Filing;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// Makes commits and moves branches with no working tree, so that no checkout is ever touched.
record Branches(Repository repository) {
  private static final String OURS = "surety/";

  /// The result of a merge, which is of use only without `conflicts`.
  record Merged(String tree, List<String> conflicts) {}

  Optional<Commit> find(String branch) {
    return repository.findCommit("refs/heads/" + branch);
  }

  Commit commit(String tree, List<String> parents, String author, String message) {
    var arguments = new ArrayList<>(List.of("commit-tree", "--no-gpg-sign", tree));
    parents.forEach(parent -> arguments.addAll(List.of("-p", parent)));
    var git = repository.git();
    for (var part : Map.of("AUTHOR", author, "COMMITTER", Filing.SURETY).entrySet()) {
      git =
          git.withVariable("GIT_" + part.getKey() + "_NAME", part.getValue())
              .withVariable(
                  "GIT_" + part.getKey() + "_EMAIL",
                  part.getValue().replaceAll("[^\\w.-]", "-") + "@surety.invalid")
              .withVariable(
                  "GIT_" + part.getKey() + "_DATE",
                  "@" + repository.host().clock().instant().getEpochSecond() + " +0000");
    }
    return repository.commit(git.run(arguments, message.replace('\0', ' ') + "\n"));
  }

  Merged merge(String one, String other) {
    var finished =
        repository
            .git()
            .program(
                List.of(
                    "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", one, other))
            .run();
    var fields = Git.fields(finished.stdout().text());
    if (finished.exitCode() > 1 || fields.isEmpty()) {
      throw new UserError(
          "git could not merge: "
              + finished.stderr().text().lines().findFirst().orElse("no reason given"),
          "Landing needs git 2.38 or later, and a branch that shares history with the default branch.");
    }
    var files = fields.subList(1, fields.size());
    return new Merged(
        fields.getFirst(),
        finished.exitCode() == 1 && files.isEmpty() ? List.of("a renamed folder") : files);
  }

  boolean contains(String tip, String commit) {
    return tip.equals(commit)
        || (repository.findCommit(commit).isPresent()
            && repository.git().ask("merge-base", "--is-ancestor", commit, tip).isPresent());
  }

  /// The branches that some worktree has checked out, or is rebasing or bisecting.
  Set<String> inUse() {
    var branches = new HashSet<String>();
    for (var field : Git.fields(repository.git().run("worktree", "list", "--porcelain", "-z"))) {
      if (field.startsWith("branch refs/heads/")) {
        branches.add(field.substring("branch refs/heads/".length()));
      }
    }
    var folders =
        new ArrayList<>(RunnerCache.children(repository.commonDirectory().resolve("worktrees")));
    folders.add(repository.commonDirectory());
    folders.stream()
        .flatMap(folder ->
            Stream.of("rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START")
                .map(folder::resolve))
        .filter(Files::isRegularFile)
        .forEach(
            file -> branches.add(TextInput.read(file, 1).strip().replaceFirst("^refs/heads/", "")));
    return branches;
  }

  /// Moves a branch from `expected`, or creates it. False if someone else moved it first.
  boolean move(String branch, Optional<Commit> expected, Commit target) {
    var ref = "refs/heads/" + branch;
    var update =
        repository
            .git()
            .withOptions("-c", "core.filesRefLockTimeout=5000")
            .program(
                List.of(
                    "update-ref",
                    "-m",
                    "surety work",
                    ref,
                    target.id(),
                    expected.map(Commit::id).orElse("")));
    var finished = update.run();
    if (finished.succeeded() || !find(branch).equals(expected)) {
      return finished.succeeded();
    }
    // Git holds a lock for milliseconds, so one that outlasted the wait was left by a kill.
    var lock = repository.commonDirectory().resolve(ref + ".lock");
    if (branch.startsWith(OURS) && lock.toFile().delete()) {
      return move(branch, expected, target);
    }
    throw new UserError(
        "The branch "
            + branch
            + " could not be moved: "
            + finished.stderr().text().lines().findFirst().orElse(""),
        "Put that right, or choose another with work.branch.");
  }

  /// Deletes the branches of these attempts, but for any that someone uses or has added to.
  void discard(List<Attempt> attempts) {
    var used = inUse();
    for (var attempt : attempts) {
      if (!attempt.branch().isEmpty() && !used.contains(attempt.branch())) {
        var _ =
            repository
                .git()
                .program(
                    List.of(
                        "update-ref",
                        "-d",
                        "refs/heads/" + attempt.branch(),
                        attempt.work().head()))
                .run();
      }
    }
  }
}
