package dev.surety.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.agent.backend.Account;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/// The user's own login file, lent to one run at a time.
///
/// A refresh token works once, so renewing a copy would log the user out. The run's home gets a
/// hard link instead, and whatever either side saves over its name is handed to the other. Mounting
/// the file would not do: Codex saves by renaming, which a mount refuses after the token is spent.
final class SharedLogin implements AutoCloseable {
  private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();
  private static final int LIMIT = 1 << 20;

  private final Path file;
  private final Path link;
  private final RunLog log;
  private final Deque<Closeable> held = new ArrayDeque<>();

  /// What both sides last agreed on.
  private Optional<String> shared = Optional.empty();

  private SharedLogin(Path file, Path link, RunLog log) {
    this.file = file;
    this.link = link;
    this.log = log;
  }

  /// Waits until no other run, in any process, has the login. A file that holds only a key has
  /// nothing to renew, and is copied.
  static SharedLogin borrow(Host host, Account.Login login, Path home, RunLog log)
      throws IOException {
    var lent = new SharedLogin(login.file().toRealPath(), home.resolve(login.pathInHome()), log);
    Files.createDirectories(lent.link.getParent());
    if (!login.refreshes()) {
      var _ = lent.read(Files.copy(lent.file, lent.link));
      return lent;
    }
    try {
      lent.waitForTurn(Files.createDirectories(host.cache().resolve("logins")));
      lent.link();
      lent.shared = lent.read(lent.file);
      return lent;
    } catch (IOException | RuntimeException e) {
      lent.close();
      throw e;
    }
  }

  /// Passes on a renewal, whether the run made it or the user's own session did.
  void keepUp() {
    if (shared.isEmpty() || !Files.exists(file)) {
      return;
    }
    try {
      var users = read(file);
      var runs = read(link);
      if (users.isPresent() && !users.equals(shared)) {
        shared = users;
        if (!runs.equals(users) && isInPlace(link)) {
          Files.deleteIfExists(link);
          link();
        }
      } else if (runs.isPresent() && !runs.equals(shared)) {
        save(runs.get());
        shared = runs;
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
      if (shared.isPresent() && Files.exists(file) && read(file).isEmpty()) {
        save(shared.get());
      }
    } finally {
      while (!held.isEmpty()) {
        held.pop().close();
      }
    }
  }

  private void link() {
    try {
      Files.createLink(link, file);
    } catch (IOException e) {
      throw new UserError(
          "The login in " + file + " cannot be shared without copying it",
          "Set XDG_CACHE_HOME to a folder on the same file system, or give the agent a key or a long-lived token.",
          e);
    }
  }

  private void save(String text) throws IOException {
    var written = Files.writeString(Files.createTempFile(file.getParent(), ".surety-", ""), text);
    Files.move(written, file, StandardCopyOption.ATOMIC_MOVE);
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

  /// The file's text if it holds a login, whose tokens are then kept out of the transcript.
  private Optional<String> read(Path source) {
    if (!isInPlace(source) || !Files.isRegularFile(source, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    try (var stream = Files.newInputStream(source, LinkOption.NOFOLLOW_LINKS)) {
      var text = new String(stream.readNBytes(LIMIT), UTF_8);
      var tokens = tokens("", Json.tree(text)).toList();
      tokens.forEach(log::hide);
      return Optional.of(text).filter(_ -> !tokens.isEmpty());
    } catch (IOException | JacksonException _) {
      return Optional.empty();
    }
  }

  /// The agent could turn a folder on the way into a link to somewhere else.
  private static boolean isInPlace(Path path) {
    try {
      var folder = Objects.requireNonNull(path.getParent());
      return folder.toRealPath().equals(folder);
    } catch (IOException _) {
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
