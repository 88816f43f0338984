package dev.surety.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/// A private folder that is deleted on close.
public record Scratch(Path path) implements AutoCloseable {
  /// Creates the folder in the system's place for temporary files.
  public static Scratch create() {
    return in(Path.of(System.getProperty("java.io.tmpdir")));
  }

  public static Scratch in(Path parent) {
    try {
      return new Scratch(Files.createTempDirectory(Files.createDirectories(parent), "surety-"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Deletes a file or a folder without following links. Read-only folders, which some package
  /// managers leave, go too.
  public static void delete(Path path) {
    try {
      if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
        try (var children = Files.newDirectoryStream(path)) {
          children.forEach(Scratch::delete);
        }
      }
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    delete(path);
  }
}
