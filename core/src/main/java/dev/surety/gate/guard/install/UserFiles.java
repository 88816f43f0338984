package dev.surety.gate.guard.install;

import dev.surety.base.WholeFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// Rewrites a file of the user's in one step, keeping its permissions and any link to it.
final class UserFiles {
  private UserFiles() {}

  /// With no `text` the file goes, unless it is a link. `mode` is for a file that is new.
  static void replace(Path file, String text, String mode) {
    try {
      if (text.isEmpty() && !Files.isSymbolicLink(file)) {
        Files.deleteIfExists(file);
        return;
      }
      WholeFile.write(file, text.isEmpty() ? "{}\n" : text, mode);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
