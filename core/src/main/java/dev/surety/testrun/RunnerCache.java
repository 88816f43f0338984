package dev.surety.testrun;

import dev.surety.base.Host;
import dev.surety.base.Lease;
import dev.surety.base.Locks;
import dev.surety.base.Scratch;
import dev.surety.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/// The runner's folders in the user's cache: set-ups, and the workspaces of runs under way.
public final class RunnerCache {
  private final Path root;
  private final Locks locks;

  public RunnerCache(Host host) {
    try {
      root = Files.createDirectories(host.cache().resolve("runner")).toRealPath();
    } catch (IOException e) {
      throw new UserError(
          "Cannot create the cache in " + host.cache(),
          "Set XDG_CACHE_HOME to a writable folder.",
          e);
    }
    locks = new Locks(root.resolve("locks"));
  }

  public List<Path> setups() {
    return children(root.resolve("setups"));
  }

  public List<Path> workspaces() {
    return children(root.resolve("work"));
  }

  /// Deletes a set-up, unless it is in use.
  public boolean free(Path folder) {
    var held = locks.tryExclusive(folder.toString());
    if (held.isEmpty()) {
      return false;
    }
    try (var _ = held.get()) {
      // First, so that a set-up that is half deleted never passes for a whole one.
      Scratch.delete(folder.resolve(Setups.RECEIPT));
      Scratch.delete(folder);
      return true;
    }
  }

  /// The bytes in the files below `path`, as far as they can be read.
  public static long size(Path path) {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      return children(path).stream().mapToLong(RunnerCache::size).sum();
    }
    return Files.isSymbolicLink(path) ? 0 : path.toFile().length();
  }

  /// What is in `folder`, if it can be listed.
  public static List<Path> children(Path folder) {
    try (var children = Files.list(folder)) {
      return children.sorted().toList();
    } catch (IOException _) {
      return List.of();
    }
  }

  Locks locks() {
    return locks;
  }

  Path setup(String name) {
    return root.resolve("setups").resolve(name);
  }

  Lease newWorkspace() {
    return Lease.in(root.resolve("work"));
  }
}
