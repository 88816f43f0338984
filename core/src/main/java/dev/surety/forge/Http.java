package dev.surety.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Durations;
import dev.surety.base.Host;
import dev.surety.base.UserError;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.*;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/// Single exchanges with one server, each within a deadline.
final class Http {
  private static final String TIMEOUT_VARIABLE = "SURETY_FORGE_TIMEOUT";
  static final int REPLY_LIMIT = 32 << 20;
  private static final Duration OUTAGE = Duration.ofSeconds(15);

  private final HttpClient client;
  private final Duration timeout;
  private final Optional<String> proxyLogin;

  Http(Host host, URI server) {
    timeout = timeout(host);
    var proxy = Proxies.serving(host, server);
    proxyLogin =
        proxy
            .map(URI::getUserInfo)
            .map(login -> "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    // The JDK withholds a password from a tunnelling proxy unless this list is empty.
    System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
    client =
        HttpClient.newBuilder()
            .version(
                server.getScheme().equals("https")
                    ? HttpClient.Version.HTTP_2
                    : HttpClient.Version.HTTP_1_1)
            .sslContext(Trust.context(host, server))
            .proxy(
                proxy
                    .map(found ->
                        ProxySelector.of(
                            new InetSocketAddress(
                                found.getHost(), found.getPort() < 0 ? 80 : found.getPort())))
                    .orElse(HttpClient.Builder.NO_PROXY))
            .build();
  }

  private static Duration timeout(Host host) {
    return host.variable(TIMEOUT_VARIABLE)
        .map(text ->
            Durations.parse(text)
                .filter(Duration::isPositive)
                .orElseThrow(() ->
                    new UserError(
                        TIMEOUT_VARIABLE + " is " + text + ", which is not a length of time",
                        "Write it as 30s or 2m.")))
        .orElse(Duration.ofSeconds(30));
  }

  /// How long all the pages of a list may take, and how long git may hear nothing.
  static Duration patience(Host host) {
    return timeout(host).multipliedBy(4);
  }

  static ForgeError late(String what, Duration limit) {
    return new ForgeError(
        what + " within " + Durations.describe(limit),
        "Try again, or raise " + TIMEOUT_VARIABLE + ".",
        0,
        OUTAGE);
  }

  /// How long one call may take, with its retries.
  Duration timeout() {
    return timeout;
  }

  /// Redirects are not followed, since the token would go along.
  HttpResponse<String> exchange(
      String method, URI url, Map<String, String> headers, String body, Duration limit) {
    var request =
        HttpRequest.newBuilder(url)
            .header("User-Agent", "surety")
            .header("Accept", "application/json");
    headers.forEach(request::header);
    proxyLogin.ifPresent(login -> request.header("Proxy-Authorization", login));
    if (body.isEmpty()) {
      request.method(method, HttpRequest.BodyPublishers.noBody());
    } else {
      request
          .header("Content-Type", "application/json")
          .method(method, HttpRequest.BodyPublishers.ofString(body));
    }
    var reply =
        client.sendAsync(
            request.build(),
            HttpResponse.BodyHandlers.limiting(
                HttpResponse.BodyHandlers.ofString(UTF_8), REPLY_LIMIT));
    try {
      return reply.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException _) {
      reply.cancel(true);
      throw late(url.getHost() + " did not answer", timeout);
    } catch (InterruptedException _) {
      reply.cancel(true);
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted");
    } catch (ExecutionException e) {
      var cause = Objects.requireNonNullElse(e.getCause(), e);
      if (cause instanceof SSLException) {
        throw new ForgeError(
            url.getHost() + " has no certificate that can be trusted: " + cause.getMessage(),
            "For a private CA, name its PEM file in SSL_CERT_FILE.",
            0,
            null);
      }
      var detail = Objects.requireNonNullElse(cause.getMessage(), "no connection");
      // The JDK gives this failure no type of its own.
      if (detail.contains("exceeds capacity")) {
        throw ForgeError.unexpected("it is larger than the limit of 32 MB");
      }
      throw new ForgeError(
          url.getHost() + " could not be reached: " + detail,
          "Check the network, HTTPS_PROXY and NO_PROXY.",
          0,
          OUTAGE);
    }
  }
}
