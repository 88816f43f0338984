package dev.surety.ticket.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Secrets;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import dev.surety.base.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// Makes logs and files fit for a record, which every clone will hold.
public final class Exhibit {
  private static final int FILE_LIMIT = 15 << 20;
  private static final int LOG_LIMIT = 16_000;

  private Exhibit() {}

  /// Names the file and its hash. Text is quoted; anything else is kept in this clone's `state`.
  public static String keep(Path file, Path state) {
    byte[] bytes;
    try (var in = Files.newInputStream(file)) {
      bytes = in.readNBytes(FILE_LIMIT + 1);
    } catch (IOException e) {
      throw new UserError("Cannot read " + file, "Check the path and its permissions.", e);
    }
    if (bytes.length == 0 || bytes.length > FILE_LIMIT) {
      throw new UserError(
          file + " is empty, or larger than the limit of 15 MB",
          "Give another file, or say what it shows with --note.");
    }
    var hash = Sha256.of(bytes);
    var label = "File " + file.getFileName() + ", SHA-256 " + hash;
    var text = new String(bytes, UTF_8);
    if (text.indexOf('\0') < 0) {
      return label + ":\n" + log(text);
    }
    WholeFile.write(state.resolve("exhibits").resolve(hash), bytes);
    return label;
  }

  /// The end of `text`. Secrets go first, since a cut could hide one from the search.
  static String log(String text) {
    var safe = Secrets.redact(text);
    int excess = safe.length() - LOG_LIMIT;
    return excess <= 0 ? safe : "[" + excess + " characters left out]\n" + safe.substring(excess);
  }
}
