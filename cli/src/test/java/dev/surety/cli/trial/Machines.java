package dev.surety.cli.trial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.testkit.Await;
import dev.surety.testkit.TemporalServer;
import dev.surety.testkit.Transcript;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A real Temporal server on loopback, and the processes around it.
final class Machines implements AutoCloseable {

  /// A process, and the files that it prints to.
  record Started(Process process, Path out, Path err) {
    String log() {
      return read(err);
    }

    Transcript end() {
      Await.until(() -> !process.isAlive(), this::log);
      return new Transcript(process.exitValue(), read(out), log());
    }

    void kill() {
      process.destroyForcibly().onExit().join();
    }

    boolean runs(String words) {
      return process
          .descendants()
          .anyMatch(child -> child.info().commandLine().orElse("").contains(words));
    }
  }

  private final Path folder;
  private final List<Started> started = new ArrayList<>();

  final TemporalServer server;

  Machines(Path folder) {
    this.folder = folder;
    server = new TemporalServer(folder);
  }

  String address() {
    return server.address();
  }

  Started surety(Path directory, Map<String, String> environment, List<String> arguments)
      throws IOException {
    return start(
        directory,
        environment,
        Stream.concat(Cli.asProcess().stream(), arguments.stream()).toList());
  }

  /// A worker with one slot, and a home of its own.
  Started worker(String name, Map<String, String> variables) throws IOException {
    var home = Files.createDirectories(folder.resolve(name));
    var environment = new HashMap<>(variables);
    environment.put("HOME", home.toString());
    return surety(home, environment, List.of("worker", "--temporal", address(), "--jobs", "1"));
  }

  /// Fails with every log, and at once if a process that was not ended on purpose has died.
  void await(BooleanSupplier condition, List<Started> needed) {
    Supplier<String> logs =
        () -> started.stream().map(Started::log).collect(Collectors.joining("\n---\n"));
    Await.until(
        () -> {
          assertThat(needed).as(logs).allMatch(each -> each.process().isAlive());
          return condition.getAsBoolean();
        },
        logs);
  }

  private Started start(Path directory, Map<String, String> environment, List<String> command)
      throws IOException {
    var out = folder.resolve(started.size() + ".out");
    var err = folder.resolve(started.size() + ".err");
    var builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    started.add(
        new Started(
            builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err));
    return started.getLast();
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    started.forEach(Started::kill);
    server.close();
  }
}
