package dev.surety.git;

import dev.surety.base.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;

/// A git that is killed while it moves a ref leaves a lock file, which stops every later move.
public final class RefLocks {
  private RefLocks() {}

  /// Removes those below `prefix`. The caller must be the only one who writes these refs just now.
  public static void clear(Repository repository, String prefix) {
    var folder = repository.commonDirectory().resolve(prefix);
    if (Files.isDirectory(folder)) {
      try (var files = Files.walk(folder)) {
        files.filter(file -> file.toString().endsWith(".lock")).toList().forEach(Scratch::delete);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
