package dev.surety.gate.guard.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/// Where a command line has moved to, and the files that it has written on the way.
public final class Workplace {
  private final Path home;
  private final Map<String, String> files = new HashMap<>();
  private Optional<Path> directory;
  private Optional<Path> previous = Optional.empty();

  public Workplace(Path directory, Path home) {
    this.directory = Optional.of(directory);
    this.home = home;
  }

  /// Nothing after a move to a computed folder or to another machine.
  public Optional<Path> directory() {
    return directory;
  }

  public void moveTo(String folder) {
    var target = folder.equals("-") ? previous : resolve(folder);
    previous = directory;
    directory = target;
  }

  /// Follows `body`, then comes back from wherever it moved to.
  public String returning(Supplier<String> body) {
    var start = directory;
    var output = body.get();
    directory = start;
    return output;
  }

  public Optional<Path> resolve(String path) {
    // No path holds a NUL, or half of a character that an agent's CLI cut in two.
    if (path.contains(Word.UNKNOWN) || path.contains("\0") || !UTF_8.newEncoder().canEncode(path)) {
      return Optional.empty();
    }
    var named = path.equals("~") || path.startsWith("~/") ? home + path.substring(1) : path;
    return (named.startsWith("/") ? Optional.of(home) : directory)
        .map(base -> base.resolve(named).normalize());
  }

  public void write(String file, String text, boolean appends) {
    files.merge(key(file), text, (old, _) -> appends ? old + text : text);
  }

  /// What this very command line has put in the file.
  public Optional<String> written(String file) {
    return Optional.ofNullable(files.get(key(file)));
  }

  /// The file's text, from this command line or else from the disk. `-` is `input`.
  public String read(String file, String input) {
    if (file.equals("-") || file.equals("/dev/stdin")) {
      return input;
    }
    try {
      return written(file)
          .or(() -> resolve(file).filter(Files::isRegularFile).map(path -> TextInput.read(path, 1)))
          .orElse(Word.UNKNOWN);
    } catch (UserError _) {
      return Word.UNKNOWN;
    }
  }

  private String key(String file) {
    return resolve(file).map(Path::toString).orElse(file);
  }
}
