package dev.surety.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.surety.base.Host;
import dev.surety.process.Program;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Each promise of the sandbox, under bubblewrap and under srt.
class SandboxTest {
  @TempDir Path folder;
  private Path workspace;
  private Path home;
  private Host host;

  @BeforeEach
  void createHome() throws IOException {
    workspace = Files.createDirectory(folder.resolve("workspace"));
    home = Files.createDirectory(folder.resolve("home"));
    var variables =
        Map.of(
            "PATH",
            home + "/tool/bin:" + Tools.path(),
            "HOME",
            home.toString(),
            "API_TOKEN",
            "hush");
    host = new Host(variables, Clock.systemUTC());
  }

  @ParameterizedTest
  @ValueSource(strings = {"bwrap", "srt"})
  void hidesTheHomeButNotItsToolchains(String kind) throws IOException {
    write(home.resolve(".ssh/id"), "hush");
    write(home.resolve(".cargo/credentials.toml"), "hush");
    write(home.resolve("tool/lib/greeting"), "hello");
    var tool = write(home.resolve("tool/bin/greet"), "#!/bin/sh\ncat ~/tool/lib/greeting");
    assertThat(tool.toFile().setExecutable(true)).isTrue();

    var seen = run(kind, Confinement.of(workspace), "greet; cat ~/.ssh/id ~/.cargo/cred*; env");

    assertThat(seen).contains("hello").doesNotContain("hush");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bwrap", "srt"})
  void theMostSpecificPathDecides(String kind) throws IOException {
    write(folder.resolve("shown/a"), "open ");
    write(folder.resolve("shown/private/b"), "hush");
    write(folder.resolve("shown/private/shared/c"), "lent");
    var confinement =
        Confinement.of(workspace)
            .reading(folder.resolve("shown"), folder.resolve("shown/private/shared"))
            .hiding(folder.resolve("shown/private"));

    var seen =
        run(
            kind,
            confinement,
            "touch made; cd ../shown; cat a private/b private/shared/c; touch d");

    assertThat(seen).isEqualTo("open lent");
    assertThat(workspace.toFile().list()).containsExactly("made");
    assertThat(folder.resolve("shown/d")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bwrap", "none"})
  void writesToALayerNeverReachItsSource(String kind) throws IOException {
    var original = write(folder.resolve("packages/a"), "old");
    var layer = new Layer(folder.resolve("packages"), workspace.resolve("deps"));

    var seen =
        run(
            kind,
            Confinement.of(workspace).layering(List.of(layer)),
            "cat deps/a; printf new >deps/a; cat deps/a");

    assertThat(seen).isEqualTo("oldnew");
    assertThat(original).hasContent("old");
  }

  @Test
  void hidesUnixSocketsEvenInReadableFolders() throws IOException {
    var socket = Files.createDirectory(folder.resolve("s")).resolve("s");
    try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(socket));
      var script = "test -S ../s/s && echo socket || echo none";
      var confinement = Confinement.of(workspace).reading(folder.resolve("s"));

      assertThat(run("none", confinement, script)).isEqualTo("socket\n");
      assertThat(run("bwrap", confinement, script)).isEqualTo("none\n");
    }
  }

  @Test
  void theNetworkIsLoopbackListedHostsOrOpen() throws IOException {
    Tools.require("curl");
    Tools.require("srt");
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> exchange.sendResponseHeaders(204, -1));
    server.start();
    try {
      var address = "127.0.0.1:" + server.getAddress().getPort();
      var fetch = "curl -s --noproxy '' -o /dev/null -w '%{http_code}' http://" + address;
      var closed = Confinement.of(workspace);
      var listed = closed.withNetwork(new Network.Hosts(List.of(address)));
      var unlisted = closed.withNetwork(new Network.Hosts(List.of("example.org")));

      assertThat(run("bwrap", closed, fetch)).isEqualTo("000");
      assertThat(run("bwrap", closed.withNetwork(Network.OPEN), fetch)).isEqualTo("204");
      assertThat(run("bwrap", listed, fetch)).isEqualTo("204");
      assertThat(run("bwrap", unlisted, fetch)).isEqualTo("403");
      assertThat(run("srt", closed.withNetwork(Network.OPEN), fetch)).isEqualTo("204");
    } finally {
      server.stop(0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"bwrap", "srt", "none"})
  void passesInputStatusAndChosenVariablesOnly(String kind) {
    var script = "cat; echo \"[$API_TOKEN][$SET]\"; exit 7";
    var program = shell(script).withVariable("SET", "it's set");

    var plain = sandbox(kind).run(program, Confinement.of(workspace), "in".getBytes(UTF_8));

    assertThat(plain.stdout().text()).isEqualTo("in[][it's set]\n");
    assertThat(plain.exitCode()).isEqualTo(7);
    assertThat(run(kind, Confinement.of(workspace).passing("API_TOKEN"), script))
        .contains("[hush]");
  }

  @ParameterizedTest
  @CsvSource({"bwrap,false", "bwrap,true", "srt,true", "none,false", "none,true"})
  void noProcessOutlivesTheRun(String kind, boolean killed) throws Exception {
    Tools.require("flock");
    var script =
        "exec 9>lock; flock 9; (setsid sleep 600 >/dev/null 2>&1 &); (env -i sleep 600 &); echo up;"
            + (killed ? "sleep 600" : "");

    try (var confined = sandbox(kind).confine(shell(script), Confinement.of(workspace));
        var running = confined.program().start()) {
      assertThat(running.stdout().readNBytes(2)).asString().isEqualTo("up");
      if (!killed) {
        assertThat(running.await().succeeded()).isTrue();
      }
    }

    // Every process that the script started holds the lock for as long as it lives.
    assertThat(shell("flock --timeout 60 lock true").run().succeeded()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    ".dockerenv, '', container, --security-opt",
    "proc/sys/kernel/apparmor_restrict_unprivileged_userns, 1, AppArmor, userns=0",
    "proc/sys/kernel/unprivileged_userns_clone, 0, for root, userns_clone=1",
    "proc/sys/user/max_user_namespaces, 0, switched off, max_user_namespaces=",
    "proc/sys/kernel/apparmor_restrict_unprivileged_userns, 0, was refused, Allow"
  })
  void aRefusalNamesItsCauseAndRemedy(String file, String content, String cause, String remedy)
      throws IOException {
    write(folder.resolve(file), content + "\n");

    var refused = Probes.explain("bwrap: No permissions", folder);

    assertThat(refused.cause()).contains(cause, "bwrap: No permissions");
    assertThat(refused.remedy()).contains(remedy);
  }

  private Sandbox sandbox(String kind) {
    if (kind.equals("none")) {
      return Sandbox.require(host, true);
    }
    Tools.require(kind);
    return kind.equals("srt") ? new Srt(host, new FileView(host)) : Sandbox.require(host, false);
  }

  private Program shell(String script) {
    return Program.of(host, "sh", "-c", script).in(workspace);
  }

  private String run(String kind, Confinement confinement, String script) {
    return sandbox(kind).run(shell(script), confinement).stdout().text();
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
