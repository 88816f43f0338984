package dev.surety.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.UserError;
import dev.surety.process.Running;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Reads objects through one long-lived `git cat-file`, which saves a process for each.
final class ObjectReader implements AutoCloseable {
  /// `content` is null for an object over the caller's limit.
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Found(String id, String type, byte @Nullable [] content) {}

  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Git git;
  private @Nullable Running process;
  private long lastUseNanos;

  ObjectReader(Git git) {
    this.git = git;
  }

  /// Finds an object by anything that names one, such as `HEAD~2` or `COMMIT^{tree}`.
  synchronized Optional<Found> read(String name, int limit) {
    if (name.indexOf('\n') >= 0 || name.isEmpty()) {
      return Optional.empty();
    }
    var reader = start();
    try {
      reader.stdin().write((name + "\n").getBytes(UTF_8));
      reader.stdin().flush();
      var header = line(reader.stdout());
      if (header.endsWith(" missing") || header.endsWith(" ambiguous")) {
        return Optional.empty();
      }
      var parts = header.split(" ", -1);
      long size = Long.parseLong(parts[2]);
      var content = size > limit ? null : reader.stdout().readNBytes((int) size);
      for (long left = content == null ? size : 0; left > 0; left -= 1 << 20) {
        reader.stdout().readNBytes((int) Math.min(left, 1 << 20));
      }
      line(reader.stdout());
      return Optional.of(new Found(parts[0], parts[1], content));
    } catch (IOException e) {
      process = null;
      throw new UserError(
          "git could not read " + name + ": " + Git.reason(reader.await()),
          "Check the name with `git rev-parse`, and the repository with `git fsck`.",
          e);
    }
  }

  /// Starts the process ahead of its first use, or again after it has idled towards its deadline.
  synchronized Running start() {
    if (process != null && System.nanoTime() - lastUseNanos > PATIENCE.toNanos() / 2) {
      close();
    }
    if (process == null) {
      process = git.program(List.of("cat-file", "--batch")).withDeadline(PATIENCE).start();
    }
    lastUseNanos = System.nanoTime();
    process.extendDeadline(PATIENCE);
    return process;
  }

  private static String line(InputStream stream) throws IOException {
    var line = new ByteArrayOutputStream();
    for (int next; (next = stream.read()) != '\n'; line.write(next)) {
      if (next < 0) {
        throw new EOFException();
      }
    }
    return line.toString(UTF_8);
  }

  @Override
  public synchronized void close() {
    if (process != null) {
      process.send(new byte[0]);
      process.await();
      process = null;
    }
  }
}
