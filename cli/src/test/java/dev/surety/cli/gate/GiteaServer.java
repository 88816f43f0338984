package dev.surety.cli.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import dev.surety.testkit.forge.StandIn;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.*;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// A real Gitea on loopback, with the accounts `author` and `lead`.
final class GiteaServer implements AutoCloseable {
  static final String PASSWORD = "dummy-password";
  private static final String NOBODY = "65534";

  private final Path folder;
  private final List<String> command = new ArrayList<>();
  private final Map<String, String> environment;
  private final int port;
  private final Process server;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  GiteaServer(Path folder) throws IOException, InterruptedException {
    this.folder = folder;
    var program = Tools.require("gitea").toRealPath();
    var user = System.getProperty("user.name");
    if (user.equals("root")) {
      // Gitea refuses to run as root, and another user cannot reach root's copy of it.
      program = Files.copy(program, folder.resolve("gitea"), StandardCopyOption.COPY_ATTRIBUTES);
      Files.setAttribute(folder, "unix:uid", Integer.valueOf(NOBODY));
      command.addAll(
          List.of(
              Tools.require("setpriv").toString(),
              "--reuid=" + NOBODY,
              "--regid=" + NOBODY,
              "--clear-groups"));
      user = "nobody";
    }
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    var settings =
        Files.writeString(
            folder.resolve("app.ini"),
            """
            RUN_USER = %s
            WORK_PATH = %s
            [server]
            HTTP_ADDR = 127.0.0.1
            HTTP_PORT = %d
            ROOT_URL = %s/
            DISABLE_SSH = true
            OFFLINE_MODE = true
            [database]
            DB_TYPE = sqlite3
            PATH = data/gitea.db
            SQLITE_JOURNAL_MODE = MEMORY
            [security]
            INSTALL_LOCK = true
            PASSWORD_HASH_ALGO = pbkdf2_v1
            [actions]
            ENABLED = false
            [log]
            LEVEL = warn
            [cron.update_checker]
            ENABLED = false
            """
                .formatted(user, folder, port, url()));
    Files.setAttribute(settings, "unix:uid", Files.getAttribute(folder, "unix:uid"));
    command.addAll(List.of(program.toString(), "--config", settings.toString()));
    environment = Map.of("PATH", System.getenv("PATH"), "HOME", folder.toString(), "USER", user);
    var web =
        new ProcessBuilder(with("web"))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log.txt").toFile());
    web.environment().clear();
    web.environment().putAll(environment);
    server = web.start();
  }

  /// Waits for the server, and creates its accounts.
  void prepare() throws IOException, InterruptedException {
    for (int tenth = 0; !answers(); tenth++) {
      assertThat(server.isAlive() && tenth < 1800)
          .as(Files.readString(folder.resolve("log.txt")))
          .isTrue();
      Thread.sleep(100);
    }
    Transcript.of(
            folder,
            environment,
            with(
                "admin",
                "user",
                "create",
                "--admin",
                "--must-change-password=false",
                "--username",
                "author",
                "--password",
                PASSWORD,
                "--email",
                "author@example.org"))
        .check();
    call(
        "author",
        "POST",
        "admin/users",
        "username",
        "lead",
        "password",
        PASSWORD,
        "email",
        "lead@example.org",
        "must_change_password",
        false);
  }

  String url() {
    return "http://127.0.0.1:" + port;
  }

  /// Calls the API, which must succeed, with a body of names and values in turn.
  JsonNode call(String user, String method, String path, Object... fields)
      throws IOException, InterruptedException {
    var login = Base64.getEncoder().encodeToString((user + ":" + PASSWORD).getBytes(UTF_8));
    var request =
        HttpRequest.newBuilder(URI.create(url() + "/api/v1/" + path))
            .timeout(Duration.ofMinutes(2))
            .header("Authorization", "Basic " + login)
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(StandIn.object(fields).toString()));
    var reply = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    assertThat(reply.statusCode()).as(reply.body()).isBetween(200, 299);
    return Json.tree(reply.body());
  }

  private boolean answers() throws InterruptedException {
    try {
      var request =
          HttpRequest.newBuilder(URI.create(url() + "/api/v1/version"))
              .timeout(Duration.ofSeconds(10))
              .build();
      return client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 200;
    } catch (IOException _) {
      return false;
    }
  }

  private String[] with(String... arguments) {
    return Stream.concat(command.stream(), Stream.of(arguments)).toArray(String[]::new);
  }

  @Override
  public void close() {
    server.descendants().forEach(ProcessHandle::destroyForcibly);
    server.destroyForcibly().onExit().join();
    client.close();
  }
}
