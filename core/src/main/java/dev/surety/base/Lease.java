package dev.surety.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;

/// A private folder that lasts as long as it is in use. Closing deletes it. If its process is
/// killed, whoever next takes a folder beside it does.
public record Lease(Path path, Locks.Held lock) implements AutoCloseable {
  public static Lease in(Path parent) {
    try {
      var place = Files.createDirectories(parent).toRealPath();
      try (var others = Files.newDirectoryStream(place)) {
        others.forEach(Lease::free);
      }
      var path = place.resolve(Long.toHexString(ThreadLocalRandom.current().nextLong()));
      var lease = new Lease(path, locks(path).exclusive(String.valueOf(path.getFileName())));
      try {
        Files.createDirectory(
            path,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } catch (IOException e) {
        lease.close();
        throw e;
      }
      return lease;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Deletes a leased folder, unless it is in use. True if it is gone.
  public static boolean free(Path folder) {
    locks(folder)
        .tryExclusive(String.valueOf(folder.getFileName()))
        .ifPresent(lock -> new Lease(folder, lock).close());
    return !Files.exists(folder);
  }

  /// Call once a program has run here: on a full disk, what it did shows nothing about it.
  public void requireRoom() {
    if (Disk.isFull(path)) {
      throw new UncheckedIOException(
          new FileSystemException(
              String.valueOf(path.getParent()), null, "No space left on device"));
    }
  }

  private static Locks locks(Path folder) {
    return new Locks(Path.of(folder.getParent() + ".lock"));
  }

  @Override
  public void close() {
    try (lock) {
      Scratch.delete(path);
    } catch (UncheckedIOException _) {
      // What was done here still stands, and the next lease tries again.
    }
  }
}
