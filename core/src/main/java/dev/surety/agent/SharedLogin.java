package dev.surety.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.agent.backend.Account;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Sha256;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/// The user's own login file, lent to one run at a time.
///
/// A refresh token works once, so a copy that got refreshed would log the user out. The run's home
/// therefore only links to the file, and whatever the CLI saves in its place is put back.
final class SharedLogin implements AutoCloseable {
  private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();
  private static final int LIMIT = 1 << 20;

  private final Path file;
  private final Path link;
  private final RunLog log;
  private final Deque<Closeable> held = new ArrayDeque<>();
  private String lastGood = "";

  private SharedLogin(Path file, Path link, RunLog log) {
    this.file = file;
    this.link = link;
    this.log = log;
  }

  /// Waits until no other run, in any process, has the login.
  static SharedLogin borrow(Host host, Account.Login login, Path home, RunLog log)
      throws IOException {
    var shared = new SharedLogin(login.file().toRealPath(), home.resolve(login.pathInHome()), log);
    try {
      if (login.refreshes()) {
        shared.waitForTurn(Files.createDirectories(host.cache().resolve("logins")));
      }
      shared.remember(shared.file);
      Files.createDirectories(shared.link.getParent());
      Files.createSymbolicLink(shared.link, shared.file);
      return shared;
    } catch (IOException | RuntimeException e) {
      shared.close();
      throw e;
    }
  }

  Path file() {
    return file;
  }

  /// Takes up a refreshed login, whether the CLI saved it through the link or over it.
  void keepUp() {
    try {
      if (!Files.isRegularFile(link, LinkOption.NOFOLLOW_LINKS)) {
        remember(file);
      } else if (link.toRealPath().equals(link) && remember(link)) {
        Files.writeString(file, lastGood);
        Files.delete(link);
        Files.createSymbolicLink(link, file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// A file that lost its tokens during the run gets the last ones back.
  @Override
  public void close() throws IOException {
    try {
      keepUp();
      if (!lastGood.isEmpty() && Files.exists(file) && !remember(file)) {
        Files.writeString(file, lastGood);
      }
    } finally {
      while (!held.isEmpty()) {
        held.pop().close();
      }
    }
  }

  private void waitForTurn(Path locks) throws IOException {
    var turn = TURNS.computeIfAbsent(file, _ -> new Semaphore(1, true));
    try {
      turn.acquire();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted while waiting for a login");
    }
    held.push(turn::release);
    var lock =
        FileChannel.open(
            locks.resolve(Sha256.of(file.toString())),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE);
    held.push(lock);
    lock.lock();
  }

  /// Whether `source` holds a login. If so, its tokens are kept out of the transcript.
  private boolean remember(Path source) {
    try (var stream = Files.newInputStream(source, LinkOption.NOFOLLOW_LINKS)) {
      var text = new String(stream.readNBytes(LIMIT), UTF_8);
      var tokens = tokens("", Json.tree(text)).toList();
      if (tokens.isEmpty()) {
        return false;
      }
      tokens.forEach(log::hide);
      lastGood = text;
      return true;
    } catch (IOException | JacksonException _) {
      return false;
    }
  }

  private static Stream<String> tokens(String name, JsonNode value) {
    if (value.isString()) {
      return Stream.of(value.stringValue())
          .filter(text -> !text.isEmpty() && name.matches("(?i).*(token|key)|access|refresh"));
    }
    return value.properties().stream().flatMap(field -> tokens(field.getKey(), field.getValue()));
  }
}
