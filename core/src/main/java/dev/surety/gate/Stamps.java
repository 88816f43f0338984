package dev.surety.gate;

import dev.surety.git.Repository;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/// The guard's word that the main agent asked for a waiver, left for `gate waive` to pick up.
public record Stamps(Repository repository) {
  private static final Duration LIFE = Duration.ofMinutes(10);

  public void leave(int request, String approver) {
    try {
      var draft =
          Files.createTempFile(Files.createDirectories(file(request).getParent()), "draft", "");
      Files.writeString(draft, approver);
      Files.setLastModifiedTime(draft, FileTime.from(repository.host().clock().instant()));
      Files.move(draft, file(request), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// The approver of a fresh stamp for the request. Only one caller gets it.
  public Optional<String> take(int request) {
    var taken = file(request).resolveSibling("taken-" + UUID.randomUUID());
    try {
      Files.move(file(request), taken, StandardCopyOption.ATOMIC_MOVE);
      var age =
          Duration.between(
              Files.getLastModifiedTime(taken).toInstant(), repository.host().clock().instant());
      var approver = Files.readString(taken);
      Files.delete(taken);
      // Either way, since a stamp from a clock that was ahead must not last until that time.
      return Optional.of(approver).filter(_ -> age.abs().compareTo(LIFE) < 0);
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path file(int request) {
    return repository.stateDirectory().resolve("stamps").resolve(Integer.toString(request));
  }
}
