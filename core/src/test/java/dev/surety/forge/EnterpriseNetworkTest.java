package dev.surety.forge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.surety.base.Host;
import dev.surety.testkit.Transcript;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Clock;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class EnterpriseNetworkTest {
  private static final String SERVER = "code.example.test";
  private static final String PASSWORD = "dummy-password";

  private final List<String> seen = new CopyOnWriteArrayList<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "https://code.example.org | other.org          | true",
        "https://code.example.org | ample.org          | true",
        "https://code.example.org | code.example.org:1 | true",
        "https://code.example.org | a.b, .Example.org  | false",
        "https://code.example.org | example.org:443    | false",
        "https://code.example.org | *                  | false",
        "https://10.1.2.3         | 10.0.0.0/8         | false",
        "https://11.1.2.3         | 10.0.0.0/8         | true",
        "https://localhost:8443   | other.org          | false",
        "http://code.example.org  | other.org          | false",
      })
  void noProxyExemptsHostsAsItDoesForGh(URI target, String exempt, boolean proxied) {
    var host =
        new Host(
            Map.of("https_proxy", "proxy.example.org:3128", "NO_PROXY", exempt), Clock.systemUTC());

    assertThat(Proxies.serving(host, target).isPresent()).isEqualTo(proxied);
  }

  @Test
  void enterpriseServerIsReachedThroughAProxyUnderAPrivateAuthority(@TempDir Path folder)
      throws IOException, GeneralSecurityException {
    var server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(selfSigned(folder)));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            seen.add(
                exchange.getRequestURI()
                    + " "
                    + exchange.getRequestHeaders().getFirst("Authorization")
                    + " "
                    + exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, 2);
            exchange.getResponseBody().write("{}".getBytes(UTF_8));
          }
        });
    server.start();
    try (var proxy = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      Thread.startVirtualThread(() -> tunnel(proxy, server.getAddress()));
      var variables =
          new HashMap<>(
              Map.of(
                  "HTTPS_PROXY",
                  "http://me:secret@127.0.0.1:" + proxy.getLocalPort(),
                  "GH_ENTERPRISE_TOKEN",
                  "dummy"));
      var project = new Project(ForgeKind.GITHUB, URI.create("https://" + SERVER), "acme/shop");

      assertThatThrownBy(() -> Api.of(new Host(variables, Clock.systemUTC()), project).get("/meta"))
          .isInstanceOfSatisfying(
              ForgeError.class, error -> assertThat(error.hint()).contains("SSL_CERT_FILE"));
      variables.put("SSL_CERT_FILE", folder.resolve("ca.pem").toString());
      var api = Api.of(new Host(variables, Clock.systemUTC()), project);
      api.get("/meta");
      api.graphQl("query { viewer { login } }", Map.of());

      assertThat(seen)
          .contains(
              "CONNECT " + SERVER + ":443 HTTP/1.1",
              "Proxy-Authorization: Basic "
                  + Base64.getEncoder().encodeToString("me:secret".getBytes(UTF_8)));
      assertThat(seen)
          .filteredOn(line -> line.contains("dummy"))
          .containsExactly("/api/v3/meta token dummy null", "/api/graphql token dummy null");
    } finally {
      server.stop(0);
    }
  }

  private static SSLContext selfSigned(Path folder) throws IOException, GeneralSecurityException {
    Transcript.of(
            folder,
            Map.of(),
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-alias",
            "server",
            "-dname",
            "CN=" + SERVER,
            "-ext",
            "san=dns:" + SERVER,
            "-keystore",
            "keys.p12",
            "-storepass",
            PASSWORD)
        .check();
    var store = KeyStore.getInstance(folder.resolve("keys.p12").toFile(), PASSWORD.toCharArray());
    var encoded =
        Base64.getMimeEncoder().encodeToString(store.getCertificate("server").getEncoded());
    Files.writeString(
        folder.resolve("ca.pem"),
        "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, PASSWORD.toCharArray());
    var context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }

  /// Answers every `CONNECT` with a tunnel to `target`, until the proxy is closed.
  private void tunnel(ServerSocket proxy, InetSocketAddress target) {
    try {
      while (true) {
        var client = proxy.accept();
        var request = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
        request.lines().takeWhile(line -> !line.isEmpty()).forEach(seen::add);
        var server = new Socket(target.getAddress(), target.getPort());
        client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
        Thread.startVirtualThread(() -> copy(client, server));
        Thread.startVirtualThread(() -> copy(server, client));
      }
    } catch (IOException e) {
      seen.add("The proxy stopped: " + e);
    }
  }

  private void copy(Socket from, Socket to) {
    try (from;
        to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException e) {
      seen.add("A tunnel closed: " + e);
    }
  }
}
