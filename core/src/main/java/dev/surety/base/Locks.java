package dev.surety.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/// Named locks that hold between threads and between processes, and end with their process.
///
/// Each name stands for a range of bytes in one empty file.
public final class Locks {
  public interface Held extends AutoCloseable {
    @Override
    void close();
  }

  private static final int SHARES = 1 << 12;

  /// By the file's identity, since it can be deleted and made again, or go by several names. Never
  /// closed: closing any channel to a file would release all of this process's locks on it.
  private static final Map<Object, FileChannel> CHANNELS = new HashMap<>();

  private final Path file;

  public Locks(Path file) {
    this.file = file;
  }

  /// Waits for the name. Its holder is running a program with a deadline.
  public Held exclusive(String name) {
    return await(() -> tryExclusive(name));
  }

  public Optional<Held> tryExclusive(String name) {
    return tryRange(start(name), SHARES);
  }

  /// Keeps exclusive holders away, but not other sharers.
  public Held shared(String name) {
    return await(() -> tryRange(start(name) + ThreadLocalRandom.current().nextInt(SHARES), 1));
  }

  private Optional<Held> tryRange(long start, long size) {
    try {
      return Optional.ofNullable(channel(file).tryLock(start, size, false))
          .map(lock -> () -> release(lock));
    } catch (OverlappingFileLockException _) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Held await(Supplier<Optional<Held>> attempt) {
    while (true) {
      var held = attempt.get();
      if (held.isPresent()) {
        return held.get();
      }
      try {
        Thread.sleep(20);
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new CancellationException("Interrupted while waiting for a lock");
      }
    }
  }

  private static long start(String name) {
    return Long.parseLong(Sha256.of(name).substring(0, 12), 16) * SHARES;
  }

  private static synchronized FileChannel channel(Path file) throws IOException {
    if (!Files.exists(file)) {
      Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
      FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE).close();
    }
    var identity = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    var channel = CHANNELS.get(identity);
    if (channel == null) {
      channel = FileChannel.open(file, StandardOpenOption.WRITE);
      CHANNELS.put(identity, channel);
    }
    return channel;
  }

  private static void release(FileLock lock) {
    try {
      lock.release();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
