package dev.surety.git;

/// Snapshots of the user's uncommitted work. Pass a view from [Repository#writingObjectsTo].
public final class Checkout {
  private Checkout() {}

  /// The files on disk: staged, unstaged and untracked, less the ignored.
  public static Tree working(Repository repository) {
    try (var index = ScratchIndex.copyOf(repository, repository.gitDirectory().resolve("index"))) {
      index.addAll(index.git());
      return index.writeTree();
    }
  }

  /// What the next commit would hold.
  public static Tree staged(Repository repository) {
    // During `git commit -a` or `git commit PATH`, hooks are given a temporary index.
    var file =
        repository
            .host()
            .variable("GIT_INDEX_FILE")
            .map(repository.root()::resolve)
            .orElse(repository.gitDirectory().resolve("index"));
    try (var index = ScratchIndex.copyOf(repository, file)) {
      return index.writeTree();
    }
  }
}
