package dev.surety.cli.trial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// A real Temporal server on loopback, and the processes around it.
final class Machines implements AutoCloseable {
  private static final Duration DEADLINE = Duration.ofMinutes(5);

  /// A process, and the files that it prints to.
  record Started(Process process, Path out, Path err) {
    String log() {
      return read(err);
    }

    void awaitLog(String text) {
      await(() -> log().contains(text) || !process.isAlive(), this::log);
      assertThat(log()).contains(text);
    }

    Transcript end() {
      await(() -> !process.isAlive(), this::log);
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
  private final Path temporal = Tools.require("temporal");
  private final int port;
  private final List<Started> started = new ArrayList<>();

  Machines(Path folder) throws IOException {
    this.folder = folder;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
  }

  String address() {
    return "127.0.0.1:" + port;
  }

  Started server() throws IOException {
    var command = new ArrayList<>(List.of(temporal.toString()));
    command.addAll(
        List.of(
            ("server start-dev --headless --ip 127.0.0.1 --db-filename temporal.db --port " + port)
                .split(" ")));
    var server =
        start(
            folder,
            Map.of("HOME", folder.toString(), "TEMPORAL_VERSION_CHECK_DISABLED", "1"),
            command);
    await(
        () -> read(server.out()).contains(":" + port) || !server.process().isAlive(), server::log);
    assertThat(server.process().isAlive()).as(server.log()).isTrue();
    return server;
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

  static void await(BooleanSupplier condition, Supplier<String> otherwise) {
    var deadline = Instant.now().plus(DEADLINE);
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now()).as(otherwise).isBefore(deadline);
      LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
    }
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
  }
}
