package dev.surety.forge;

import dev.surety.base.Scratch;
import dev.surety.base.Sha256;
import dev.surety.git.Git;
import dev.surety.git.Repository;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/// A bare repository in the user's cache that holds the history which a shallow clone lacks, so
/// that the clone can stay as it is.
final class HistoryCache {
  /// The settings that describe the clone's own layout. Any other may bear on reaching a remote.
  private static final String LAYOUT =
      "core\\.(bare|worktree|repositoryformatversion)|(extensions|include|includeif)\\..*|remote\\..*\\.(promisor|partialclonefilter)";

  private final Repository clone;
  private final Path folder;

  HistoryCache(Repository clone, Project project) {
    this.clone = clone;
    var histories = clone.host().cache().resolve("histories");
    folder = histories.resolve(Sha256.of(project.id()).substring(0, 16));
    if (!Files.exists(folder)) {
      create(histories);
    }
  }

  /// The clone, with all the history that has been fetched into the cache. Close it separately.
  Repository view() {
    return clone.deepenedBy(folder.resolve("objects"));
  }

  boolean holds(String baseTip, String head) {
    return git().program(List.of("rev-list", "--no-walk", baseTip, head, "--")).run().succeeded();
  }

  /// Git in the cache, with the remotes and credentials of the clone.
  Git git() {
    var git =
        Git.in(clone.host(), clone.root())
            .withVariable("GIT_DIR", folder.toString())
            .withVariable("GIT_CONFIG_GLOBAL", "/dev/null")
            .withVariable("GIT_CONFIG_NOSYSTEM", "1")
            // A pack arrives whole or not at all, which loose objects do not.
            .withOptions("-c", "fetch.unpackLimit=1");
    int count = 0;
    for (var row : Git.fields(clone.git().run("config", "-z", "--list"))) {
      var setting = row.split("\n", 2);
      if (!setting[0].matches(LAYOUT)) {
        git =
            git.withVariable("GIT_CONFIG_KEY_" + count, setting[0])
                .withVariable(
                    "GIT_CONFIG_VALUE_" + count++, setting.length > 1 ? setting[1] : "true");
      }
    }
    return git.withVariable("GIT_CONFIG_COUNT", Integer.toString(count));
  }

  /// Lets the next fetch ask only for what is newer than `commit`. Of two at once, either will do.
  void remember(String commit) {
    var _ = git().program(List.of("update-ref", "refs/heads/base", commit)).run();
  }

  private void create(Path histories) {
    try (var scratch = Scratch.in(histories)) {
      var format = clone.git().run("rev-parse", "--show-object-format");
      Git.in(clone.host(), scratch.path())
          .run("init", "--quiet", "--bare", "--template=", "--object-format=" + format);
      Files.move(scratch.path(), folder, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // Another process may have been first.
      if (!Files.exists(folder)) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
