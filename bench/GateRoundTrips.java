import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Counts the round trips of `surety gate check`, against a loopback GitHub that answers slowly.
/// The request is the repository's last commit. Usage: `java bench/GateRoundTrips.java REPOSITORY`.
final class GateRoundTrips {
  private static final Duration LATENCY = Duration.ofMillis(500);
  private static final int RUNS = 5;
  private static final String ANSWER =
      """
      {"data": {"repository": {"pullRequest": {"state": "OPEN", "headRefOid": "%1$s", "baseRefName": "main",
        "baseRef": {"target": {"oid": "%2$s"}}, "commits": {"nodes": [{"commit": {"oid": "%1$s",
        "statusCheckRollup": {"contexts": {"totalCount": 40, "nodes": [%3$s]}}}}]}}}}}""";

  private record Call(long start, long end) {}

  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private volatile Duration latency = Duration.ZERO;
  private String answer = "";

  void main(String[] arguments) throws IOException, InterruptedException {
    var folder = Files.createTempDirectory("surety-bench");
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    try {
      run(Map.of(), "git", "clone", "-q", "--bare", "--shared", arguments[0], folder + "/forge.git");
      run(Map.of(), "git", "clone", "-q", "--no-checkout", "--shared", folder + "/forge.git", folder + "/clone");
      var ids = run(Map.of(), "git", "-C", folder + "/clone", "rev-parse", "HEAD", "HEAD~").lines().toList();
      run(Map.of(), "git", "-C", folder + "/clone", "update-ref", "refs/remotes/origin/main", ids.getLast());
      run(Map.of(), "git", "-C", folder + "/clone", "remote", "set-head", "origin", "main");
      var checks = IntStream.range(0, 40).mapToObj("{\"name\": \"job %d\", \"status\": \"COMPLETED\", \"conclusion\": \"SUCCESS\"}"::formatted);
      answer = ANSWER.formatted(ids.getFirst(), ids.getLast(), checks.collect(Collectors.joining(",")));
      server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
      server.createContext("/", this::serve);
      server.start();
      measure(folder, server.getAddress().getPort());
    } finally {
      server.stop(0);
      run(Map.of(), "rm", "-rf", folder.toString());
    }
  }

  private void measure(Path folder, int port) throws IOException, InterruptedException {
    var trace = folder.resolve("trace");
    var environment = Map.of("GH_HOST", "github.localhost", "GH_REPO", "acme/shop", "GH_TOKEN", "dummy",
        "HTTP_PROXY", "http://127.0.0.1:" + port, "NO_PROXY", "none", "CI", "", "GIT_TRACE", trace.toString());
    var surety = System.getenv().getOrDefault("SURETY", "bin/surety");
    var times = Map.of(Duration.ZERO, new ArrayList<Long>(), LATENCY, new ArrayList<Long>());
    var verdict = "";
    for (int i = 0; i < 2 * RUNS; i++) {
      latency = i % 2 == 0 ? Duration.ZERO : LATENCY;
      calls.clear();
      Files.deleteIfExists(trace);
      long start = System.nanoTime();
      verdict = run(environment, surety, "-C", folder + "/clone", "gate", "check", "1");
      times.get(latency).add((System.nanoTime() - start) / 1_000_000);
    }
    long quick = times.get(Duration.ZERO).stream().sorted().toList().get(RUNS / 2);
    long slow = times.get(LATENCY).stream().sorted().toList().get(RUNS / 2);
    long fetches = Files.readAllLines(trace).stream().filter(line -> line.matches(".*built-in: git (upload|receive)-pack .*")).count();
    IO.print(verdict);
    IO.println("API calls: %d, in %d round trips (goal: 2)".formatted(calls.size(), longestChain()));
    IO.println("Median: %d ms with no latency, %d ms with %d ms a call: %.1f latencies more".formatted(quick, slow, LATENCY.toMillis(), (slow - quick) / (double) LATENCY.toMillis()));
    IO.println("Git exchanges with the remote, beside those: " + fetches);
  }

  /// The most calls of which each began only after the one before had been answered.
  private int longestChain() {
    int length = 0;
    long end = Long.MIN_VALUE;
    for (var call : calls.stream().sorted(Comparator.comparingLong(Call::end)).toList()) {
      if (call.start() >= end) {
        length++;
        end = call.end();
      }
    }
    return length;
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      long start = System.nanoTime();
      exchange.getRequestBody().readAllBytes();
      Thread.sleep(latency);
      var path = exchange.getRequestURI().getPath();
      var body = (path.equals("/graphql") ? answer : path.contains("/rules/") ? "[]" : "{\"protected\": false}").getBytes(UTF_8);
      calls.add(new Call(start, System.nanoTime()));
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }

  private static String run(Map<String, String> variables, String... command) throws IOException, InterruptedException {
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(variables);
    var process = builder.start();
    var output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (!List.of(0, 2, 3).contains(process.waitFor())) {
      throw new IOException(output);
    }
    return output;
  }
}
