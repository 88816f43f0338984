package dev.surety.testkit.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.surety.testkit.TestRepository;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/// A forge on loopback, with a real bare repository behind it that is the clone's `origin`.
public abstract class StandIn implements AutoCloseable {
  public static final String PROJECT = "acme/shop";
  public static final String TOKEN = "dummy";
  protected static final JsonMapper JSON = new JsonMapper();

  /// Answers a call, given the groups that its route's pattern matched.
  public interface Handler {
    Reply answer(Call call, MatchResult route);
  }

  private record Route(Pattern pattern, Handler handler) {}

  protected final TestRepository clone;
  private final Path bare;
  private final HttpServer server;
  private final List<Route> routes = new CopyOnWriteArrayList<>();
  private final List<Function<Call, Optional<Reply>>> interceptors = new CopyOnWriteArrayList<>();
  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private final List<HostedRequest> requests = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

  protected StandIn(TestRepository clone) {
    this.clone = clone;
    bare = clone.root().resolveSibling("forge.git");
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);

    clone.git("init", "--quiet", "--bare", "--initial-branch=main", bare.toString());
  }

  /// The repository's web address, which is also the URL of `origin`.
  public abstract String url();

  protected abstract String headRef(int number);

  /// The variables that lead a client here.
  protected abstract Map<String, String> variables();

  /// Makes this forge the `origin` of a repository, such as a second clone.
  public final void connect(TestRepository repository) {
    repository.environment().putAll(variables());
    repository.git("remote", "add", "origin", url() + ".git");
    repository.git("config", "url." + bare.toUri() + ".insteadOf", url() + ".git");
  }

  /// Starts answering, connects the first clone, and pushes its `main`.
  protected final void start() {
    server.createContext("/", this::serve);
    server.start();
    connect(clone);
    clone.git("push", "--quiet", "origin", "main");
  }

  public final int port() {
    return server.getAddress().getPort();
  }

  public final List<Call> calls() {
    return calls;
  }

  /// Pushes a local branch, and opens a request from it into `main`.
  public final HostedRequest open(String branch, String description) {
    return open(branch, "main", description);
  }

  public final HostedRequest open(String branch, String base, String description) {
    var request = new HostedRequest(this, requests.size() + 1, branch, base, description);
    request.push();
    requests.add(request);
    return request;
  }

  public final List<HostedRequest> requests() {
    return requests;
  }

  /// Runs git in the server's repository.
  public final String git(String... arguments) {
    return clone.git(
        Stream.concat(Stream.of("--git-dir=" + bare), Stream.of(arguments)).toArray(String[]::new));
  }

  /// The commit that a branch of the server holds.
  public final String tip(String branch) {
    try {
      return Files.readString(bare.resolve("refs/heads/" + branch)).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Answers calls whose [Call#line] matches, in place of any earlier route.
  public final void route(String pattern, Handler handler) {
    routes.addFirst(new Route(Pattern.compile(pattern), handler));
  }

  /// Sees every call before the routes do, and may answer it, delay it or change the forge.
  public final void intercept(Function<Call, Optional<Reply>> interceptor) {
    interceptors.add(interceptor);
  }

  /// A route whose first group is a request's number.
  protected final void routeRequest(
      String pattern, BiFunction<Call, HostedRequest, Reply> handler) {
    route(
        pattern,
        (call, route) -> {
          int index = Integer.parseInt(route.group(1)) - 1;
          return index >= 0 && index < requests.size()
              ? handler.apply(call, requests.get(index))
              : Reply.error(404, "Not Found");
        });
  }

  /// Lists, adds and edits comments, which the account with the id 1 writes.
  protected final void routeComments(String list, String edit, String authorField) {
    route("GET (?:/api/v4)?/user", (_, _) -> Reply.ok(Map.of("id", 1)));
    routeRequest("GET " + list, (call, request) -> page(call, request.comments()));
    routeRequest(
        "POST " + list,
        (call, request) -> {
          var comment =
              object(
                  "id",
                  request.number() * 1000 + request.comments().size(),
                  "body",
                  call.body().path("body"),
                  authorField,
                  Map.of("id", 1));
          request.comments().add(comment);
          return Reply.ok(comment);
        });
    route(
        edit,
        (call, route) ->
            requests.stream()
                .flatMap(request -> request.comments().stream())
                .filter(comment -> comment.path("id").asString().equals(route.group(1)))
                .findFirst()
                .map(comment -> Reply.ok(comment.set("body", call.body().path("body"))))
                .orElse(Reply.error(404, "Not Found")));
  }

  /// One page of a list, with only a `Link` header to show that more follows.
  public static Reply page(Call call, List<?> rows) {
    int size = Math.min(100, Integer.parseInt(call.query().getOrDefault("per_page", "20")));
    int page = Integer.parseInt(call.query().getOrDefault("page", "1"));
    var reply = Reply.ok(rows.stream().skip((page - 1L) * size).limit(size).toList());
    return page * size < rows.size()
        ? reply.with(
            "Link",
            "<" + call.path() + "?per_page=" + size + "&page=" + (page + 1) + ">; rel=\"next\"")
        : reply;
  }

  /// A JSON object from names and values in turn.
  public static ObjectNode object(@Nullable Object... fields) {
    var object = JSON.createObjectNode();
    for (int i = 0; i < fields.length; i += 2) {
      object.set(String.valueOf(fields[i]), JSON.valueToTree(fields[i + 1]));
    }
    return object;
  }

  protected abstract boolean isAuthorised(Call call);

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      var headers = new HashMap<String, String>();
      exchange
          .getRequestHeaders()
          .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.getFirst()));
      var query = new HashMap<String, String>();
      for (var pair : Objects.toString(exchange.getRequestURI().getRawQuery(), "").split("&", -1)) {
        var parts = pair.split("=", 2);
        query.put(parts[0], parts.length > 1 ? URLDecoder.decode(parts[1], UTF_8) : "");
      }
      var call =
          new Call(
              exchange.getRequestMethod(),
              exchange.getRequestURI().getRawPath(),
              query,
              headers,
              JSON.readTree(exchange.getRequestBody().readAllBytes()));
      calls.add(call);
      var reply = answer(call);
      var bytes =
          reply.body() instanceof String text
              ? text.getBytes(UTF_8)
              : JSON.writeValueAsBytes(reply.body());
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      reply.headers().forEach(exchange.getResponseHeaders()::set);
      exchange.sendResponseHeaders(reply.status(), bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  private Reply answer(Call call) {
    for (var interceptor : interceptors) {
      var reply = interceptor.apply(call);
      if (reply.isPresent()) {
        return reply.get();
      }
    }
    if (!isAuthorised(call)) {
      return Reply.error(401, "Bad credentials");
    }
    for (var route : routes) {
      var matched = route.pattern().matcher(call.line());
      if (matched.matches()) {
        synchronized (this) {
          return route.handler().answer(call, matched);
        }
      }
    }
    return Reply.error(404, "Not Found");
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
