package dev.surety.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/// Writes a file in one step, so that a kill or a full disk leaves the old content or the new, and
/// never a part. A file that is replaced keeps its permissions and any symbolic link to it.
public final class WholeFile {
  /// Produces text that is too long to hold.
  public interface Text {
    void writeTo(Writer out) throws IOException;
  }

  private interface Bytes {
    void writeTo(OutputStream out) throws IOException;
  }

  private static final String USUAL_MODE = "rw-rw-rw-";

  private WholeFile() {}

  public static void write(Path file, String text) {
    write(file, text.getBytes(UTF_8));
  }

  /// `mode`, such as `rwxr-xr-x`, is for a file that is new. The user's umask applies to it.
  public static void write(Path file, String text, String mode) {
    put(file, mode, out -> out.write(text.getBytes(UTF_8)));
  }

  public static void write(Path file, byte[] bytes) {
    put(file, USUAL_MODE, out -> out.write(bytes));
  }

  public static void write(Path file, Text text) {
    put(
        file,
        USUAL_MODE,
        out -> {
          var writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
          text.writeTo(writer);
          writer.flush();
        });
  }

  /// Writes a new file. False if something has that name already, which is then left alone.
  public static boolean create(Path file, String text) {
    boolean free = !Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    if (free) {
      write(file, text);
    }
    return free;
  }

  private static void put(Path file, String mode, Bytes content) {
    try {
      if (!Files.exists(file)) {
        replace(file.toAbsolutePath(), PosixFilePermissions.fromString(mode), content);
      } else if (!Files.isRegularFile(file)) {
        // A device or a pipe, such as /dev/stdout, must stay what it is.
        try (var out = Files.newOutputStream(file)) {
          content.writeTo(out);
        }
      } else if (Files.isWritable(file)) {
        replace(file.toRealPath(), Files.getPosixFilePermissions(file), content);
      } else {
        throw new AccessDeniedException(file.toString(), null, "it is read-only");
      }
    } catch (IOException e) {
      throw Disk.failure("Could not write " + file, e);
    } catch (UncheckedIOException e) {
      throw Disk.failure("Could not write " + file, e.getCause());
    }
  }

  private static void replace(Path file, Set<PosixFilePermission> mode, Bytes content)
      throws IOException {
    var draft =
        file.resolveSibling(
            ".surety-draft-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    Files.createFile(draft, PosixFilePermissions.asFileAttribute(mode));
    try {
      try (var out = new FileOutputStream(draft.toFile())) {
        content.writeTo(out);
        out.getFD().sync();
      }
      if (Files.exists(file)) {
        Files.setPosixFilePermissions(draft, mode);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
