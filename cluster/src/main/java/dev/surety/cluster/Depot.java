package dev.surety.cluster;

import dev.surety.base.Host;
import dev.surety.base.Scratch;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import dev.surety.base.WholeFile;
import dev.surety.git.Git;
import dev.surety.git.Repository;
import dev.surety.process.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/// A worker's folder: its name, its clones, and the results that it holds. It lies in Surety's
/// cache, which agents and tests cannot read. A restarted worker gets the same one again.
final class Depot implements AutoCloseable {
  private final Host host;
  private final Path folder;
  private final FileChannel lock;
  private final String name;

  private Depot(Host host, Path folder, FileChannel lock) throws IOException {
    this.host = host;
    this.folder = folder;
    this.lock = lock;
    var file = folder.resolve("name");
    if (!Files.exists(file)) {
      var machine = Program.of(host, "uname", "-n").run().stdout().text().strip();
      WholeFile.write(file, machine + "-" + UUID.randomUUID().toString().substring(0, 8));
    }
    name = Files.readString(file).strip();
  }

  /// The first folder that no other worker on this machine holds.
  static Depot claim(Host host) {
    try {
      for (int number = 1; ; number++) {
        var folder = Files.createDirectories(host.cache().resolve("workers/" + number));
        var lock =
            FileChannel.open(
                folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() != null) {
          return new Depot(host, folder, lock);
        }
        lock.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String name() {
    return name;
  }

  /// The task queue that only this worker serves.
  String queue() {
    return "surety/workers/" + name;
  }

  /// Where all that belongs to one trial lies.
  Path folderOf(OpenTrial trial) {
    return folder.resolve("trials").resolve(trial.run());
  }

  /// Deletes what is left of every trial but these.
  void keepOnly(Collection<OpenTrial> trials) {
    var kept = trials.stream().map(this::folderOf).toList();
    try (var all = Files.list(Files.createDirectories(folder.resolve("trials")))) {
      all.filter(path -> !kept.contains(path)).forEach(Scratch::delete);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// A fresh checkout of the trial's head. `copies` become remotes, since a trial hides every local
  /// remote from its agents.
  synchronized Repository checkOut(OpenTrial trial, Brief brief, List<String> copies) {
    var clone = folder.resolve("clones").resolve(Sha256.of(brief.remote()).substring(0, 16));
    Git.in(host, folder).run("init", "--quiet", "--bare", clone.toString());
    var git = Git.in(host, clone).withVariable("GIT_LFS_SKIP_SMUDGE", "1");
    git.run("config", "--", "remote.origin.url", brief.remote());
    for (var copy : copies) {
      git.run("config", "--", "remote.copy-" + Sha256.of(copy).substring(0, 8) + ".url", copy);
    }
    fetch(git, brief);
    var checkout = folderOf(trial).resolve("checkout");
    Scratch.delete(checkout);
    git.run("worktree", "prune");
    git.run("worktree", "add", "--quiet", "--detach", "--", checkout.toString(), brief.head());
    return Repository.open(host, checkout);
  }

  private static void fetch(Git git, Brief brief) {
    var fetch =
        List.of("fetch", "--quiet", "--force", "--prune", "--update-shallow", "--", "origin");
    var said = "";
    for (var wanted : List.of("refs/heads/*:refs/remotes/origin/*", brief.head() + ":refs/trial")) {
      if (!has(git, brief.head())) {
        var fetched =
            git.program(fetch).with(List.of(wanted)).withDeadline(Duration.ofHours(1)).run();
        said = fetched.stderr().text().lines().findFirst().orElse(said);
      }
    }
    if (!has(git, brief.head())) {
      throw new UserError(
          "It cannot fetch " + brief.head() + " from " + brief.remote() + " (" + said + ")",
          "Push that commit, and give the worker read access.");
    }
  }

  private static boolean has(Git git, String commit) {
    return git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", commit + "^{commit}")
        .isPresent();
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
