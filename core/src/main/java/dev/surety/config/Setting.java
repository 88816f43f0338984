package dev.surety.config;

import java.util.List;
import java.util.Optional;

/// One key of `surety.toml`. A `*` in the key stands for a name that the user picks, as in
/// `agents.*.model`.
public record Setting<T>(String key, ValueType<T> type, T fallback, String description) {
  /// A setting that has no default.
  public static <T> Setting<Optional<T>> optional(
      String key, ValueType<T> type, String description) {
    return new Setting<>(
        key,
        type.then(type.name(), value -> Optional.of(Optional.of(value))),
        Optional.empty(),
        description);
  }

  List<String> path() {
    return List.of(key.split("\\.", -1));
  }
}
