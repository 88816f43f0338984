package dev.surety.config;

import dev.surety.base.TextInput;
import java.util.Map;
import tools.jackson.dataformat.toml.TomlMapper;

/// Reads TOML into plain maps, lists, strings, numbers and booleans.
public final class Toml {
  private static final TomlMapper MAPPER = new TomlMapper();

  private Toml() {}

  /// Throws [JacksonException] for text that is not TOML.
  public static Map<?, ?> parse(String text) {
    return MAPPER.readValue(TextInput.withoutByteOrderMark(text), Map.class);
  }
}
