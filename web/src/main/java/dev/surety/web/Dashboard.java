package dev.surety.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.surety.base.UserError;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/// Serves the pages on the loopback address, to whoever knows the token.
///
/// The token is the first part of every path, so relative links carry it. A cookie would be sent to
/// every other port of the same host as well.
public final class Dashboard implements AutoCloseable {
  /// Any port will do, since a tunnel may have changed it. A rebound DNS name will not.
  private static final Pattern OWN_HOST =
      Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?");

  private final Sources sources;
  private final Consumer<RuntimeException> faults;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final String prefix;

  private Dashboard(Sources sources, Consumer<RuntimeException> faults, HttpServer server) {
    this.sources = sources;
    this.faults = faults;
    this.server = server;
    var token = new byte[16];
    new SecureRandom().nextBytes(token);
    prefix = "/" + HexFormat.of().formatHex(token) + "/";
  }

  /// Port 0 takes any that is free. `faults` hears of Surety's own bugs.
  public static Dashboard start(Sources sources, int port, Consumer<RuntimeException> faults) {
    // The JDK's server takes these only as properties. With Nagle's algorithm each page waits 40
    // ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "120");
    System.setProperty("sun.net.httpserver.maxRspTime", "300");
    HttpServer server;
    try {
      server =
          HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0);
    } catch (IOException e) {
      throw new UserError(
          "Cannot listen on port " + port + ": " + e.getMessage(),
          "Name another with --port, or leave that out to take a free one.",
          e);
    }
    var dashboard = new Dashboard(sources, faults, server);
    server.createContext("/", dashboard::handle);
    server.setExecutor(dashboard.threads);
    server.start();
    return dashboard;
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + prefix);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.close();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      var headers = exchange.getResponseHeaders();
      headers.set("Content-Security-Policy", Assets.policy(true) + "; frame-ancestors 'none'");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Referrer-Policy", "no-referrer");
      headers.set("Cache-Control", "no-store");
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      var hosts = exchange.getRequestHeaders().getOrDefault("Host", List.of());
      var path = Objects.requireNonNullElse(exchange.getRequestURI().getRawPath(), "");
      if (hosts.size() != 1 || !OWN_HOST.matcher(hosts.getFirst()).matches()) {
        refuse(exchange, 403, "The dashboard answers only to 127.0.0.1 and localhost.");
      } else if (!hasToken(path)) {
        refuse(
            exchange,
            403,
            "Open the whole URL that `surety serve` printed. Its token changes at each start.");
      } else if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
        headers.set("Allow", "GET, HEAD");
        refuse(exchange, 405, "The dashboard only reads.");
      } else {
        answer(exchange, path.substring(prefix.length()));
      }
    }
  }

  private boolean hasToken(String path) {
    var start = path.substring(0, Math.min(path.length(), prefix.length()));
    return MessageDigest.isEqual(start.getBytes(UTF_8), prefix.getBytes(UTF_8));
  }

  private void answer(HttpExchange exchange, String file) throws IOException {
    var route =
        Route.parse(file, Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), ""));
    var visit = new Visit(sources, route.orElse(Route.Page.OMITTED.route()), Dashboard::link, true);
    try {
      var document = route.isPresent() ? Document.of(visit) : Document.missing(visit);
      try (var out = begin(exchange, document.status(), "text/html")) {
        document.write(out);
      }
    } catch (RuntimeException e) {
      if (exchange.getResponseCode() < 0) {
        refuse(
            exchange,
            500,
            "Surety has a bug. The terminal that runs `surety serve` has the details.");
      }
      // A reader who leaves in the middle of a page is no fault.
      if (!(e.getCause() instanceof UncheckedIOException)) {
        faults.accept(e);
      }
    }
  }

  private static String link(Route route) {
    return route.file() + (route.query().isEmpty() ? "" : "?" + route.queryString());
  }

  private static void refuse(HttpExchange exchange, int status, String reason) throws IOException {
    try (var out = begin(exchange, status, "text/plain")) {
      out.write(reason + "\n");
    }
  }

  private static Writer begin(HttpExchange exchange, int status, String type) throws IOException {
    boolean bodiless = exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.sendResponseHeaders(status, bodiless ? -1 : 0);
    return bodiless
        ? Writer.nullWriter()
        : new BufferedWriter(new OutputStreamWriter(exchange.getResponseBody(), UTF_8));
  }
}
