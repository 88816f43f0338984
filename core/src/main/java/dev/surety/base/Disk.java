package dev.surety.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What goes wrong with files, in words.
public final class Disk {
  public static final String MAKE_ROOM =
      "Make room on the disk, then run the command again. `surety clean` frees Surety's cache.";

  /// With less room than this, a program's writes may well have failed.
  private static final long NEARLY_FULL = 1 << 20;

  private Disk() {}

  /// `attempt` is such as "Could not write notes.md".
  public static UserError failure(String attempt, @Nullable IOException cause) {
    var reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file";
          case FileSystemException fault when fault.getReason() != null -> fault.getReason();
          case AccessDeniedException _ -> "permission denied";
          case FileAlreadyExistsException _, NotDirectoryException _ -> "a file is in the way";
          case null -> "no reason given";
          default -> String.valueOf(cause.getMessage());
        };
    return new UserError(
        attempt + ": " + reason,
        saysFull(reason) ? MAKE_ROOM : "Check the path and its permissions.",
        cause);
  }

  /// For a failure that came up with no word on what was attempted.
  public static UserError failure(UncheckedIOException fault) {
    var file = fault.getCause() instanceof FileSystemException named ? named.getFile() : null;
    return failure(
        "Could not read or write " + Objects.requireNonNullElse(file, "a file"), fault.getCause());
  }

  /// Whether a message of the system's, or of a program's, is about a full disk.
  public static boolean saysFull(String message) {
    return message.contains("No space left")
        || message.contains("uota exceeded")
        || message.contains("Out of diskspace");
  }

  /// Whether what a program did in `folder` may have been spoilt by a lack of room.
  public static boolean isFull(Path folder) {
    var place = folder.toFile();
    // Some file systems give no figures at all.
    return place.getUsableSpace() < NEARLY_FULL && place.getTotalSpace() > 0;
  }
}
