package dev.surety.cli.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.testkit.Tools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// deploy/nginx.conf under real nginx, with a real trial's report.
class ServedReportTest {
  @Test
  void nginxServesTheReportAndForbidsScripts(@TempDir Path folder)
      throws IOException, InterruptedException {
    var nginx =
        Files.isExecutable(Path.of("/usr/sbin/nginx"))
            ? Path.of("/usr/sbin/nginx")
            : Tools.require("nginx");
    var shop = new Shop(folder);
    shop.fixDiscount();
    var report = Files.createDirectories(folder.resolve("site")).resolve("index.html");
    shop.trial("--report", report.toString()).check();
    Files.writeString(report.resolveSibling(".hidden"), "Not for readers");
    int port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    var settings =
        Files.writeString(
            folder.resolve("nginx.conf"),
            Files.readString(Path.of("../deploy/nginx.conf"))
                .replace("listen 8080", "listen 127.0.0.1:" + port));
    // One process, so that under root no worker drops to a user who cannot read the test's folder.
    var server =
        new ProcessBuilder(
                nginx.toString(),
                "-p",
                folder.toString(),
                "-e",
                "stderr",
                "-c",
                settings.toString(),
                "-g",
                "master_process off;")
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    try (var client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
      // nginx writes this file once it listens.
      for (int tries = 0;
          tries < 1200 && server.isAlive() && !Files.exists(folder.resolve("nginx.pid"));
          tries++) {
        Thread.sleep(50);
      }
      assertThat(server.isAlive()).as(Files.readString(folder.resolve("log"))).isTrue();
      var root = URI.create("http://127.0.0.1:" + port + "/");

      var page =
          client.send(HttpRequest.newBuilder(root).build(), HttpResponse.BodyHandlers.ofString());
      var hidden =
          client.send(
              HttpRequest.newBuilder(root.resolve(".hidden")).build(),
              HttpResponse.BodyHandlers.discarding());

      assertThat(page.body())
          .isEqualTo(Files.readString(report))
          .contains("Make a discount lower the price");
      assertThat(page.headers().allValues("content-type"))
          .containsExactly("text/html; charset=utf-8");
      assertThat(page.headers().firstValue("content-security-policy").orElseThrow())
          .startsWith("default-src 'none'");
      assertThat(hidden.statusCode()).isEqualTo(404);
    } finally {
      server.destroyForcibly().waitFor();
    }
  }
}
