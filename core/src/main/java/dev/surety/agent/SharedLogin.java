package dev.surety.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.agent.backend.Account;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Locks;
import dev.surety.base.Scratch;
import dev.surety.base.UserError;
import dev.surety.base.WholeFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/// The user's own login file, lent to one run at a time.
///
/// A refresh token works once, so renewing a copy would log the user out. Codex renews by renaming,
/// which needs a writable folder and works on neither a mounted nor a hard-linked file. So the file
/// moves into a folder of its own beside its usual place, and both that place and the run's home
/// link to it. If Surety is killed the link keeps working, and the next run moves the file back.
final class SharedLogin implements AutoCloseable {

  private static final String FOLDER = ".surety-login";
  private static final int LIMIT = 1 << 20;

  private final Path usual;
  private final Path folder;
  private final Path lent;
  private final Path inHome;
  private final RunLog log;
  private Locks.Held turn = () -> {};
  private Optional<String> lastGood = Optional.empty();

  private SharedLogin(Path usual, Path inHome, RunLog log) {
    this.usual = usual;
    this.inHome = inHome;
    this.log = log;
    folder = usual.resolveSibling(FOLDER);
    lent = folder.resolve(usual.getFileName());
  }

  /// Waits until no other run, in any process, has the login. A file that holds only a key has
  /// nothing to renew, and is copied.
  static SharedLogin borrow(Host host, Account.Login login, Path home, RunLog log)
      throws IOException {
    var shared = new SharedLogin(usualPlace(login.file()), home.resolve(login.pathInHome()), log);
    Files.createDirectories(shared.inHome.getParent());
    if (!login.refreshes()) {
      var _ = shared.read(Files.copy(shared.usual, shared.inHome));
      return shared;
    }
    try {
      shared.turn =
          new Locks(host.cache().resolve("logins.lock")).exclusive(shared.usual.toString());
      shared.lend();
      Files.createSymbolicLink(shared.inHome, shared.lent);
      return shared;
    } catch (IOException | RuntimeException e) {
      shared.close();
      throw e;
    }
  }

  /// What the run must be able to write.
  List<Path> folders() {
    return lastGood.isPresent() ? List.of(folder) : List.of();
  }

  /// Takes up a renewal, also one that the run or the user's own session saved over its link.
  void keepUp() {
    if (lastGood.isEmpty()) {
      return;
    }
    try {
      var runs = read(inHome);
      if (read(usual).isPresent()) {
        lend();
      } else if (runs.isPresent()) {
        save(runs.get(), lent);
        Files.delete(inHome);
        Files.createSymbolicLink(inHome, lent);
      }
      lastGood = read(lent).or(() -> lastGood);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Puts the login back, as it last was with tokens in it. If the user has logged out meanwhile,
  /// that stands.
  @Override
  public void close() throws IOException {
    try {
      keepUp();
      if (lastGood.isPresent()) {
        if (isLent(usual)) {
          save(lastGood.get(), usual);
        }
        Scratch.delete(folder);
      }
    } finally {
      turn.close();
    }
  }

  /// At no moment is the login missing from its usual place.
  private void lend() {
    var pointer = usual.resolveSibling(FOLDER + ".link");
    try {
      if (!isLent(usual) && read(usual).isPresent()) {
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Scratch.delete(lent);
        Files.createLink(lent, usual);
        Files.deleteIfExists(pointer);
        Files.createSymbolicLink(pointer, Path.of(FOLDER).resolve(usual.getFileName()));
        Files.move(pointer, usual, StandardCopyOption.ATOMIC_MOVE);
      }
      lastGood = read(lent).or(() -> lastGood);
    } catch (IOException e) {
      Stream.of(pointer, folder).forEach(Scratch::delete);
      throw new UserError(
          "The login in " + usual + " cannot be shared without copying it",
          "Make its folder writable, or give the agent a key or a long-lived token.",
          e);
    }
  }

  private static boolean isLent(Path place) {
    try {
      return Files.readSymbolicLink(place).startsWith(FOLDER);
    } catch (IOException _) {
      return false;
    }
  }

  /// Follows the user's own links, and not ours.
  private static Path usualPlace(Path file) throws IOException {
    var place = file.toAbsolutePath();
    for (int links = 0; links < 10 && !isLent(place) && Files.isSymbolicLink(place); links++) {
      place = place.resolveSibling(Files.readSymbolicLink(place));
    }
    return Objects.requireNonNull(place.getParent()).toRealPath().resolve(place.getFileName());
  }

  private void save(String text, Path place) throws IOException {
    // Not through a link at `place`, which the agent may have made.
    var written = Files.createTempFile(usual.getParent(), FOLDER, "");
    try {
      WholeFile.write(written, text);
      Files.move(written, place, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(written);
    }
  }

  /// The text of a login that is really at `place`, not behind a link that the agent could have
  /// made. Its tokens are then kept out of the transcript.
  private Optional<String> read(Path place) {
    try {
      if (!Files.isRegularFile(place) || !place.toRealPath().equals(place)) {
        return Optional.empty();
      }
      try (var stream = Files.newInputStream(place, LinkOption.NOFOLLOW_LINKS)) {
        var text = new String(stream.readNBytes(LIMIT), UTF_8);
        var tokens = tokens("", Json.tree(text)).toList();
        tokens.forEach(log::hide);
        return Optional.of(text).filter(_ -> !tokens.isEmpty());
      }
    } catch (IOException | JacksonException _) {
      return Optional.empty();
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
