package dev.surety.trial.task;

import dev.surety.base.FileRole;
import dev.surety.base.Plural;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.git.Commit;
import dev.surety.git.FileChange;
import dev.surety.git.Repository;
import java.time.Duration;
import java.util.Iterator;
import java.util.Optional;

/// Finds the past changes that may make tasks: those that changed both code and tests.
public final class Miner {
  /// A change with more files is a rewrite or an import.
  private static final int FILE_LIMIT = 200;

  /// A change, with its rejection if it is not even worth running.
  public record Mined(String commit, Optional<Task> rejection) {}

  private final Repository repository;
  private final Config config;
  private final SeenFixes seen = new SeenFixes();

  private Miner(Repository repository, Config config) {
    this.repository = repository;
    this.config = config;
  }

  /// The changes within `span` before the head, newest first. Each is read when it is reached.
  public static Iterator<Mined> mine(
      Repository repository, Config config, Commit head, Duration span) {
    var miner = new Miner(repository, config);
    return History.of(repository, head, span).stream()
        .map(landed ->
            new Mined(
                landed.commit().id(),
                miner
                    .objection(landed)
                    .map(why -> Task.rejected(landed.commit(), Task.NO_AREA, why))))
        .iterator();
  }

  private Optional<String> objection(History.Landed landed) {
    var commit = landed.commit();
    if (landed.bundled() > 0) {
      return Optional.of(
          "Branch-sync merge: it gives way to the "
              + Plural.of(landed.bundled(), "change")
              + " that it brought in");
    }
    if (commit.parents().isEmpty()) {
      return Optional.of("First commit: there is no earlier code to fix");
    }
    if (repository.findCommit(commit.parents().getFirst()).isEmpty()) {
      return Optional.of(
          "Missing objects: the clone lacks its parent. Run `git fetch --unshallow`");
    }
    try {
      return objection(new Fix(repository, config, commit.id()));
    } catch (UserError e) {
      return Optional.of("Missing objects: " + e.getMessage());
    }
  }

  private Optional<String> objection(Fix fix) {
    if (fix.files(FileRole.TEST).stream().allMatch(FileChange::isDeleted)) {
      return Optional.of("No test was added or changed");
    }
    if (fix.files(FileRole.SOURCE).isEmpty()) {
      return Optional.of("No source was changed");
    }
    if (fix.files().size() > FILE_LIMIT) {
      return Optional.of(
          "Too large: it changes " + fix.files().size() + " files, and the limit is " + FILE_LIMIT);
    }
    if (fix.files().stream()
        .anyMatch(file -> file.entry().filter(entry -> !entry.isBlob()).isPresent())) {
      return Optional.of(
          "Missing objects: it moves a submodule, whose files are not in this repository");
    }
    return seen.twinOf(fix).map(other -> "Duplicate: the same fix as " + other);
  }
}
