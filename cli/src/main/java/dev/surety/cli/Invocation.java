package dev.surety.cli;

import dev.surety.base.Durations;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Parallel;
import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.ValueType;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/// One call of a command: its arguments, its streams, and the repository it is about. What it opens
/// is opened on first use and closed when the command ends.
public final class Invocation implements AutoCloseable {
  private final Session session;
  private final Usage usage;
  private final CommandLine line;
  private @Nullable Repository repository;
  private @Nullable Store store;

  Invocation(Session session, Usage usage, CommandLine line) {
    this.session = session;
    this.usage = usage;
    this.line = line;
  }

  public List<String> operands() {
    return line.getArgList().subList(usage.words().size(), line.getArgList().size());
  }

  public boolean has(Flag flag) {
    return line.hasOption(flag.name());
  }

  /// The flag's last value.
  public Optional<String> value(Flag flag) {
    return has(flag) ? Optional.of(values(flag).getLast()) : Optional.empty();
  }

  /// Every value of a flag that may be repeated.
  public List<String> values(Flag flag) {
    return has(flag) ? List.of(line.getOptionValues(flag.name())) : List.of();
  }

  public String required(Flag flag) {
    return value(flag)
        .orElseThrow(() -> misuse("--" + flag.name() + " " + flag.value() + " is required"));
  }

  public Optional<String> choice(Flag flag, Collection<String> choices) {
    return parsed(
        flag,
        "one of " + String.join(", ", choices),
        text -> Optional.of(text).filter(choices::contains));
  }

  public Optional<Integer> count(Flag flag) {
    return parsed(
        flag,
        "a whole number",
        text -> Optional.of(text).filter(t -> t.matches("\\d{1,9}")).map(Integer::valueOf));
  }

  /// A count from 1 to `most`.
  public Optional<Integer> count(Flag flag, int most) {
    return parsed(
        flag,
        "a whole number from 1 to " + most,
        _ -> count(flag).filter(count -> count >= 1 && count <= most));
  }

  public Optional<Duration> duration(Flag flag) {
    return parsed(flag, ValueType.DURATION.name(), Durations::parse);
  }

  /// The flag's value through `parser`, which gives nothing for text that is not `expected`.
  public <T> Optional<T> parsed(Flag flag, String expected, Function<String, Optional<T>> parser) {
    return value(flag)
        .map(text ->
            parser
                .apply(text)
                .orElseThrow(
                    () -> misuse("--" + flag.name() + " must be " + expected + ", not " + text)));
  }

  /// An error in how the command was called, with its example as the hint.
  public UserError misuse(String message) {
    return new UserError(
        message,
        "For example: " + usage.example() + " (see `surety " + usage.name() + " --help`).");
  }

  public boolean wantsJson() {
    return has(Flag.JSON);
  }

  /// Prints a result: `value` as JSON under `--json`, and otherwise whatever `text` writes.
  public void print(Object value, Consumer<Terminal> text) {
    if (wantsJson()) {
      out().raw(Json.write(value) + "\n");
    } else {
      text.accept(out());
    }
  }

  public Terminal out() {
    return session.out();
  }

  public Terminal err() {
    return session.err();
  }

  public InputStream in() {
    return session.in();
  }

  public Host host() {
    return session.host();
  }

  /// The working directory, after `-C`.
  public Path directory() {
    return values(Flag.DIRECTORY).stream()
        .map(Path::of)
        .reduce(session.directory(), Path::resolve)
        .normalize();
  }

  /// The text of a file that the user named, or of standard input for `-`.
  public String read(String file, int limitInMegabytes) {
    return file.equals("-")
        ? TextInput.read(in(), "Standard input", limitInMegabytes)
        : TextInput.read(directory().resolve(file), limitInMegabytes);
  }

  public synchronized Repository repository() {
    if (repository == null) {
      repository = Repository.open(host(), directory());
    }
    return repository;
  }

  public synchronized Store store() {
    if (store == null) {
      var _ = Parallel.start(Store::loadDriver);
      store = Store.open(repository().stateDirectory());
    }
    return store;
  }

  /// The settings named by `--config`, which replace any commit's.
  public Optional<Config> configOverride() {
    return value(Flag.CONFIG).map(file -> Config.read(directory().resolve(file)));
  }

  /// The file that holds [#config], which need not exist.
  public Path configFile() {
    return value(Flag.CONFIG)
        .map(directory()::resolve)
        .orElseGet(() -> repository().root().resolve(Config.FILE_NAME));
  }

  /// Today's settings: `--config`, or else the checkout's. To judge a change, use the base's.
  public Config config() {
    return configOverride()
        .orElseGet(() -> {
          var file = configFile();
          return Files.exists(file) ? Config.read(file) : Config.DEFAULTS;
        });
  }

  @Override
  public synchronized void close() {
    if (store != null) {
      store.close();
    }
    if (repository != null) {
      repository.close();
    }
  }
}
