package dev.surety.sandbox;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.process.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/// A writable view of the folder `source` at `target`. Writes to it never reach `source`.
public record Layer(Path source, Path target) {
  /// Makes the view by copying. Where the file system can, blocks are shared.
  public void copy(Host host) {
    try {
      Files.createDirectories(target);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var sharing = Probes.isMac() ? "-c" : "--reflink=auto";
    var copied =
        Program.of(host, "/bin/cp", "-RPpf", sharing, source + "/.", target.toString())
            .withDeadline(Duration.ofMinutes(10))
            .run();
    if (!copied.succeeded()) {
      throw new UserError(
          "Could not copy " + source + ": " + Probes.firstLine(copied),
          "Check that the disk has room. `surety clean` frees Surety's cache.");
    }
  }
}
