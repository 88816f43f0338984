package dev.surety.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/// Text files that ship in the jar.
public final class Resources {
  private Resources() {}

  /// Reads `name` from the package of `neighbour`.
  public static String text(Class<?> neighbour, String name) {
    try (var stream = Objects.requireNonNull(neighbour.getResourceAsStream(name), name)) {
      return new String(stream.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
