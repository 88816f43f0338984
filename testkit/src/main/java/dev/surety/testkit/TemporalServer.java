package dev.surety.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// A real `temporal server start-dev` on loopback, which keeps its address and its data when it is
/// started again.
public final class TemporalServer implements AutoCloseable {
  private final Path folder;
  private final Path program = Tools.require("temporal");
  private final int port = freePort();
  private Optional<Process> process = Optional.empty();

  public TemporalServer(Path folder) {
    this.folder = folder;
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  public void start() throws IOException {
    var log = folder.resolve("temporal.log");
    var command = new ArrayList<>(List.of(program.toString(), "server", "start-dev", "--headless"));
    command.addAll(
        List.of("--ip", "127.0.0.1", "--port", "" + port, "--db-filename", "temporal.db"));
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(Map.of("HOME", folder.toString(), "TEMPORAL_VERSION_CHECK_DISABLED", "1"));
    var started = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    process = Optional.of(started);
    var ready = "Temporal Server:";
    Await.until(() -> read(log).contains(ready) || !started.isAlive(), () -> read(log));
    assertThat(read(log)).contains(ready);
  }

  public void kill() {
    process.ifPresent(running -> running.destroyForcibly().onExit().join());
  }

  @Override
  public void close() {
    kill();
  }

  /// Below the ports that the system hands out, so that nothing takes it while the server is down.
  private static int freePort() {
    for (int port = 20_000 + (int) (ProcessHandle.current().pid() % 10_000); ; port++) {
      try (var _ = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return port;
      } catch (IOException _) {
        // Another program has it.
      }
    }
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
