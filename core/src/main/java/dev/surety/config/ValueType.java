package dev.surety.config;

import dev.surety.base.Durations;
import dev.surety.base.Glob;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/// What a setting may hold. `reader` gets a string, number, boolean, list or map, and gives nothing
/// for a value that does not fit. `name` completes the sentence "It must be ...".
public record ValueType<T>(String name, Function<Object, Optional<T>> reader) {
  public static final ValueType<String> TEXT = of("text in quotes", String.class);
  public static final ValueType<Boolean> FLAG = of("true or false", Boolean.class);
  public static final ValueType<Double> NUMBER =
      of("a number", Number.class)
          .then(
              "a number, 0 or more",
              number -> Optional.of(number.doubleValue()).filter(n -> n >= 0));
  public static final ValueType<Integer> COUNT =
      of("a whole number", Integer.class)
          .then("a whole number, 0 or more", count -> Optional.of(count).filter(n -> n >= 0));
  public static final ValueType<Duration> DURATION =
      new ValueType<>(
          "a length of time such as \"90s\", \"10m\", \"12h\" or \"14d\"",
          value -> Durations.parse(value.toString()));
  public static final ValueType<List<String>> TEXTS = listOf("a list of texts", TEXT);
  public static final ValueType<List<Glob>> GLOBS =
      TEXTS.then(
          "a list of path patterns", texts -> Optional.of(texts.stream().map(Glob::new).toList()));
  public static final ValueType<Map<String, String>> TABLE =
      new ValueType<>("a table of texts", ValueType::table);

  public static ValueType<String> oneOf(String... choices) {
    return TEXT.then(
        "one of " + String.join(", ", choices),
        text -> Optional.of(text).filter(List.of(choices)::contains));
  }

  /// A lone value counts as a list of one.
  public static <T> ValueType<List<T>> listOf(String name, ValueType<T> element) {
    return new ValueType<>(
        name,
        value -> {
          List<?> items = value instanceof List<?> list ? list : List.of(value);
          var read = items.stream().flatMap(item -> element.read(item).stream()).toList();
          return read.size() == items.size() ? Optional.of(read) : Optional.empty();
        });
  }

  /// A type that reads this one and then narrows or converts it.
  public <R> ValueType<R> then(String newName, Function<T, Optional<R>> step) {
    return new ValueType<>(newName, value -> read(value).flatMap(step));
  }

  public Optional<T> read(Object value) {
    return reader.apply(value);
  }

  private static <T> ValueType<T> of(String name, Class<T> type) {
    return new ValueType<>(
        name, value -> Optional.of(value).filter(type::isInstance).map(type::cast));
  }

  private static Optional<Map<String, String>> table(Object value) {
    if (!(value instanceof Map<?, ?> map)
        || map.values().stream().anyMatch(item -> item instanceof Map || item instanceof List)) {
      return Optional.empty();
    }
    var table = new TreeMap<String, String>();
    map.forEach((key, item) -> table.put(key.toString(), item.toString()));
    return Optional.of(Collections.unmodifiableMap(table));
  }
}
