package dev.surety.cli.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.surety.base.Host;
import dev.surety.cli.Session;
import dev.surety.cli.Surety;
import dev.surety.cli.Terminal;
import dev.surety.testkit.TestRepository;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/// `surety serve`, running on a thread of this JVM.
public final class Served implements AutoCloseable {
  private final Thread thread;
  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
  private final URI url;

  public Served(Map<String, String> environment, Path repository) throws IOException {
    var printed = new PipedInputStream();
    var out = new PipedOutputStream(printed);
    var session =
        new Session(
            new Host(environment, Clock.systemUTC()),
            repository,
            InputStream.nullInputStream(),
            new Terminal(out, false, false),
            new Terminal(errors, false, false));
    thread =
        Thread.ofPlatform()
            .start(() -> {
              Surety.run(session, List.of("serve"));
              session.out().line("stopped");
              session.out().flush();
            });
    url = URI.create(new BufferedReader(new InputStreamReader(printed, UTF_8)).readLine());
  }

  Served(TestRepository repository) throws IOException {
    this(repository.environment(), repository.root());
  }

  public URI url() {
    return url;
  }

  /// The whole response to a request for a page, headers and all.
  String get(String page) throws IOException {
    return request("GET " + url.getPath() + page, url.getAuthority());
  }

  /// Written by hand, since the JDK's client will not send another `Host`.
  String request(String line, String host) throws IOException {
    try (var socket = new Socket(url.getHost(), url.getPort())) {
      socket.setSoTimeout(120_000);
      socket
          .getOutputStream()
          .write((line + " HTTP/1.0\r\nHost: " + host + "\r\n\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() {
    thread.interrupt();
    assertDoesNotThrow(() -> thread.join(Duration.ofMinutes(2)));
    assertThat(errors.toString(UTF_8)).contains("Ctrl-C").doesNotContain("bug");
  }
}
