package dev.surety.git;

import dev.surety.base.Parallel;
import dev.surety.base.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/// A throwaway git index, so that building a tree never touches the user's own.
final class ScratchIndex implements AutoCloseable {
  private final Repository repository;
  private final Scratch folder = Scratch.create();
  private final Path file = folder.path().resolve("index");

  ScratchIndex(Repository repository) {
    this.repository = repository;
  }

  static ScratchIndex of(Tree tree) {
    var index = new ScratchIndex(tree.repository());
    index.git().withOptions("-c", "core.sparseCheckout=false").run("read-tree", tree.id());
    return index;
  }

  /// A copy of the index at `original`, or an empty one if there is none.
  static ScratchIndex copyOf(Repository repository, Path original) {
    var index = new ScratchIndex(repository);
    try {
      if (Files.exists(original)) {
        // Git compares the index's own time with its entries' to notice same-second edits.
        Files.copy(original, index.file, StandardCopyOption.COPY_ATTRIBUTES);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return index;
  }

  /// Git with this index and every configured filter switched off. Any command that writes an index
  /// may run one, to look again at a file that was edited in the same second as the index.
  Git git() {
    var git = repository.git().withVariable("GIT_INDEX_FILE", file.toString());
    int count = 0;
    for (var key : repository.filterKeys()) {
      // Through the environment, since `-c` cannot take a filter name that holds "=".
      var variable = "SURETY_FILTER_" + count++;
      git =
          git.withVariable(variable, key.endsWith(".required") ? "false" : "")
              .withOptions("--config-env=" + key + "=" + variable);
    }
    return git;
  }

  /// Git with this index and `directory` as its work tree, free of the user's checkout settings.
  Git over(Path directory) {
    return git()
        .withVariable("GIT_DIR", repository.gitDirectory().toString())
        .withVariable("GIT_WORK_TREE", directory.toAbsolutePath().toString())
        .withOptions(
            "-C", directory.toAbsolutePath().toString(),
            "-c", "core.bare=false",
            "-c", "core.autocrlf=false",
            "-c", "core.fileMode=true",
            "-c", "core.symlinks=true",
            "-c", "core.sparseCheckout=false",
            "-c", "core.excludesFile=/dev/null");
  }

  /// Brings the index up to date with the work tree. `git add` is avoided because it runs `git
  /// status` inside submodules, under their settings, and fails on a nested repository that has no
  /// commit.
  void addAll(Git git) {
    var untracked =
        Parallel.start(() -> git.run("ls-files", "-z", "--others", "--exclude-standard"));
    var paths =
        new StringBuilder(git.run("diff-files", "--name-only", "-z", "--ignore-submodules=dirty"));
    for (var path : Git.fields(Parallel.result(untracked))) {
      if (!path.endsWith("/")) {
        paths.append(path).append('\0');
      }
    }
    if (!paths.isEmpty()) {
      git.withOptions("-c", "core.safecrlf=false")
          .run(
              List.of("update-index", "-z", "--add", "--remove", "--replace", "--stdin"),
              paths.toString());
    }
  }

  Tree writeTree() {
    return new Tree(repository, git().run("write-tree"));
  }

  @Override
  public void close() {
    folder.close();
  }
}
