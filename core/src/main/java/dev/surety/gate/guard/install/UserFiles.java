package dev.surety.gate.guard.install;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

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
      boolean exists = Files.exists(file);
      var target = exists ? file.toRealPath() : file;
      var draft =
          Files.createTempFile(Files.createDirectories(target.resolveSibling("")), ".surety", "");
      Files.writeString(draft, text.isEmpty() ? "{}\n" : text);
      Files.setPosixFilePermissions(
          draft,
          exists ? Files.getPosixFilePermissions(target) : PosixFilePermissions.fromString(mode));
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
