package dev.surety.duo;

import dev.surety.base.Json;
import dev.surety.base.Locks;
import dev.surety.base.TextInput;
import dev.surety.base.WholeFile;
import dev.surety.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/// A record that outlives the process, so that a started flow is found again and not started twice.
record Memo<T>(Path file, Class<T> type) {
  static <T> Memo<T> in(Store store, String name, Class<T> type) {
    return new Memo<>(store.folder().resolve("duo").resolve(name + ".json"), type);
  }

  Optional<T> read() {
    return Files.exists(file)
        ? Optional.of(Json.read(TextInput.read(file, 1), type))
        : Optional.empty();
  }

  void write(T value) {
    WholeFile.write(file, Json.write(value));
  }

  void erase() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Does `work` while no other process does any with this memo.
  <R> R exclusively(Supplier<R> work) {
    try (var _ =
        new Locks(file.resolveSibling("locks")).exclusive(String.valueOf(file.getFileName()))) {
      return work.get();
    }
  }
}
