package dev.surety.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/// The ways in which a server can fail to finish its answer.
public enum Stall {
  BEFORE_HEADERS("did not answer within"),
  IN_THE_BODY("did not answer within"),
  ENDLESS_TRICKLE("did not answer within"),
  ENDLESS_FLOOD("larger than the limit of 32 MB"),
  ENDLESS_PAGES("cut short at 100 rows");

  public final String error;

  Stall(String error) {
    this.error = error;
  }

  /// A server on loopback that answers every call in one such way.
  public record Server(HttpServer http, ExecutorService threads) implements AutoCloseable {
    public String url() {
      return "http://127.0.0.1:" + http.getAddress().getPort();
    }

    @Override
    public void close() {
      threads.shutdownNow();
      http.stop(0);
    }
  }

  /// Short where only the deadline can end the call, and otherwise never reached.
  public String timeout() {
    return error.startsWith("did not answer") ? "150ms" : "5m";
  }

  /// Every page of a list is `page`.
  public Server serve(String page) throws IOException {
    var server =
        new Server(
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0),
            Executors.newVirtualThreadPerTaskExecutor());
    server.http.setExecutor(server.threads);
    server.http.createContext(
        "/",
        exchange -> {
          try (exchange) {
            answer(exchange, page);
          } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
          }
        });
    server.http.start();
    return server;
  }

  private void answer(HttpExchange exchange, String page) throws IOException, InterruptedException {
    if (this == BEFORE_HEADERS) {
      Thread.sleep(Duration.ofHours(1));
    }
    exchange
        .getResponseHeaders()
        .putAll(Map.of("X-Next-Page", List.of("2"), "Connection", List.of("close")));
    exchange.sendResponseHeaders(200, 0);
    var body = exchange.getResponseBody();
    body.write((this == ENDLESS_PAGES ? page : "[").getBytes(UTF_8));
    var blanks = " ".repeat(this == ENDLESS_FLOOD ? 1 << 20 : 1).getBytes(UTF_8);
    while (this != ENDLESS_PAGES) {
      body.write(blanks);
      body.flush();
      Thread.sleep(this == IN_THE_BODY ? Duration.ofHours(1) : Duration.ofMillis(1));
    }
  }
}
