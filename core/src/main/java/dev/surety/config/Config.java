package dev.surety.config;

import dev.surety.base.Spelling;
import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/// The contents of a `surety.toml`, checked against [Settings#ALL].
public final class Config {
  public static final String FILE_NAME = "surety.toml";
  public static final Config DEFAULTS = new Config(Map.of(), _ -> Optional.empty());

  private final Map<?, ?> root;
  private final Function<String, Optional<String>> files;

  private Config(Map<?, ?> root, Function<String, Optional<String>> files) {
    this.root = root;
    this.files = files;
  }

  public static Config read(Path file) {
    return parse(TextInput.read(file, 1), file.toString())
        .beside(path ->
            Optional.of(file.resolveSibling(path))
                .filter(Files::isRegularFile)
                .map(found -> TextInput.read(found, 4).replace("\r\n", "\n")));
  }

  /// These settings, with the files that they name read through `reader`.
  public Config beside(Function<String, Optional<String>> reader) {
    return new Config(root, reader);
  }

  /// The text of a file that a setting names, from the same checkout or commit as the settings.
  public Optional<String> file(String path) {
    return files.apply(path.replaceFirst("^(\\./)+", ""));
  }

  /// `source` names the file in error messages.
  public static Config parse(String toml, String source) {
    Map<?, ?> root;
    try {
      root = Toml.parse(toml);
    } catch (JacksonException e) {
      var line = e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
      throw new UserError(
          source + line + ": " + e.getOriginalMessage(), "Correct the TOML syntax there.", e);
    }
    check(root, List.of(), Settings.ALL, source);
    return new Config(root, DEFAULTS.files);
  }

  /// The value of a setting. `names` fill the `*`s of its key.
  public <T> T get(Setting<T> setting, String... names) {
    var remaining = List.of(names).iterator();
    var path = setting.path().stream().map(part -> part.equals("*") ? remaining.next() : part);
    return at(path.toList()).flatMap(setting.type()::read).orElse(setting.fallback());
  }

  /// The names that the user picked below a table such as `agents`, in the file's order.
  public List<String> names(String... table) {
    return at(List.of(table)).orElse(null) instanceof Map<?, ?> map
        ? map.keySet().stream().map(Object::toString).toList()
        : List.of();
  }

  private Optional<Object> at(List<String> path) {
    Object value = root;
    for (var part : path) {
      value = value instanceof Map<?, ?> table ? table.get(part) : null;
    }
    return Optional.ofNullable(value);
  }

  private static void check(
      Map<?, ?> table, List<String> path, List<Setting<?>> candidates, String source) {
    int depth = path.size();
    for (var entry : table.entrySet()) {
      var name = entry.getKey().toString();
      var here = Stream.concat(path.stream(), Stream.of(name)).toList();
      var key = String.join(".", here);
      var matching =
          candidates.stream()
              .filter(setting -> List.of(name, "*").contains(setting.path().get(depth)))
              .toList();
      if (matching.isEmpty()) {
        var known = candidates.stream().map(setting -> setting.path().get(depth)).toList();
        var nearest =
            key.substring(0, key.length() - name.length()) + Spelling.nearest(name, known);
        throw new UserError(source + ": unknown key " + key, "Did you mean " + nearest + "?");
      }
      var first = matching.getFirst();
      if (first.path().size() == depth + 1) {
        if (first.type().read(entry.getValue()).isEmpty()) {
          throw new UserError(
              source + ": " + key + " has a value that does not fit",
              "It must be " + first.type().name() + ".");
        }
      } else if (entry.getValue() instanceof Map<?, ?> inner) {
        check(inner, here, matching, source);
      } else {
        throw new UserError(
            source + ": " + key + " must be a table", "Write [" + key + "], then its keys below.");
      }
    }
  }
}
