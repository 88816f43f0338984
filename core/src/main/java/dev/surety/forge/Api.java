package dev.surety.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Durations;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Plural;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/// A forge's JSON API. Reads are tried again after an outage or a short rate limit; writes never
/// are.
///
/// Paths start at the API's root, with a slash.
public final class Api {

  private static final int ATTEMPTS = 3;

  private final Host host;
  private final Project project;
  private final Http http;
  private final Map<String, String> token;

  private Api(Host host, Project project) {
    this.host = host;
    this.project = project;
    http = new Http(host, URI.create(project.api()));
    token = Tokens.header(host, project);
  }

  public static Api of(Host host, Project project) {
    return new Api(host, project);
  }

  /// Makes any text fit for one segment of a path, or for a value in a query.
  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /// The token without its scheme, for git to present to the same server.
  public Optional<String> token() {
    return token.values().stream().findFirst().map(text -> text.substring(text.indexOf(' ') + 1));
  }

  public JsonNode get(String path) {
    return parse(getText(path));
  }

  public String getText(String path) {
    return read("GET", URI.create(project.api() + path), "").body();
  }

  /// Every page of a list. One that cannot be read to its end is an error.
  public List<JsonNode> list(String path) {
    return listWhile(path, _ -> true);
  }

  /// The rows created at or after a time, oldest first, from a list that has the newest first.
  List<JsonNode> listSince(String path, Instant time) {
    return listWhile(path, row -> !created(row).isBefore(time)).reversed();
  }

  private static Instant created(JsonNode row) {
    try {
      return Instant.parse(row.path("created_at").asString(""));
    } catch (DateTimeParseException _) {
      throw ForgeError.unexpected("a request has no time of creation");
    }
  }

  private List<JsonNode> listWhile(String path, Predicate<JsonNode> wanted) {
    var size = project.kind() == ForgeKind.GITEA ? "limit=50" : "per_page=100";
    var rows = new ArrayList<JsonNode>();
    var pages = pages("The list " + path);
    long length = 0;
    for (int page = 1; length <= 2L * Http.REPLY_LIMIT && pages.allowAnother(); page++) {
      var reply =
          read(
              "GET",
              URI.create(
                  project.api() + path + (path.contains("?") ? "&" : "?") + size + "&page=" + page),
              "");
      length += reply.body().length();
      var body = parse(reply.body());
      if (!body.isArray()) {
        throw ForgeError.unexpected(path + " is not a list");
      }
      for (var row : body) {
        if (!wanted.test(row)) {
          return rows;
        }
        rows.add(row);
      }
      var headers = reply.headers();
      long total = number(reply, "x-total").or(() -> number(reply, "x-total-count")).orElse(0L);
      boolean more =
          headers.allValues("link").stream().anyMatch(link -> link.contains("rel=\"next\""))
              || number(reply, "x-next-page").isPresent();
      if (!more && rows.size() >= total) {
        return rows;
      }
      if (body.isEmpty() && !more) {
        break;
      }
    }
    throw new ForgeError(
        "The list " + path + " was cut short at " + Plural.of(rows.size(), "row"),
        "Check again.",
        0,
        null);
  }

  /// The allowance for reading one list. `what` begins a sentence.
  public Pages pages(String what) {
    return new Pages(what, Http.patience(host));
  }

  /// Sends a write, once. `body` is written as JSON.
  public JsonNode send(String method, String path, Object body) {
    return parse(write(method, URI.create(project.api() + path), Json.write(body)).body());
  }

  /// The `data` of a GraphQL answer. An answer with any error in it is not used, since it may be
  /// partial.
  public JsonNode graphQl(String document, Map<String, ?> variables) {
    var url = URI.create(project.api().replaceFirst("/v[34]$", "") + "/graphql");
    var body = Json.write(Map.of("query", document, "variables", variables));
    var reply =
        document.startsWith("mutation") ? write("POST", url, body) : read("POST", url, body);
    var answer = parse(reply.body());
    var error = answer.at("/errors/0");
    if (error.isMissingNode()) {
      return answer.path("data");
    }
    int status =
        switch (error.path("type").asString("")) {
          case "NOT_FOUND" -> 404;
          case "FORBIDDEN", "INSUFFICIENT_SCOPES" -> 403;
          default -> 422;
        };
    throw failure(status, error.path("message").asString("an error"));
  }

  private HttpResponse<String> write(String method, URI url, String body) {
    var reply = http.exchange(method, url, token, body, http.timeout());
    var failure = failure(reply, 1);
    if (failure.isPresent()) {
      throw failure.get();
    }
    return reply;
  }

  private HttpResponse<String> read(String method, URI first, String body) {
    long end = System.nanoTime() + http.timeout().toNanos();
    var url = first;
    for (int attempt = 1; ; attempt++) {
      var reply =
          http.exchange(method, url, token, body, Duration.ofNanos(end - System.nanoTime()));
      var failure = failure(reply, attempt);
      if (failure.isEmpty()) {
        return reply;
      }
      // A renamed repository is redirected within the same API.
      var moved =
          reply
              .headers()
              .firstValue("location")
              .filter(target -> target.startsWith(project.api() + "/"))
              .flatMap(Api::address);
      var pause = moved.isPresent() ? Optional.of(Duration.ZERO) : failure.get().retryAfter();
      if (attempt == ATTEMPTS
          || pause.isEmpty()
          || pause.get().compareTo(Duration.ofNanos(end - System.nanoTime())) >= 0) {
        throw failure.get();
      }
      url = moved.orElse(url);
      Pause.of(pause.get());
    }
  }

  private static Optional<URI> address(String text) {
    try {
      return Optional.of(new URI(text));
    } catch (URISyntaxException _) {
      return Optional.empty();
    }
  }

  private Optional<ForgeError> failure(HttpResponse<String> reply, int attempt) {
    int status = reply.statusCode();
    boolean spent =
        number(reply, "x-ratelimit-remaining")
            .or(() -> number(reply, "ratelimit-remaining"))
            .equals(Optional.of(0L));
    // GraphQL reports its limit with a 200.
    boolean limitedQuery =
        status == 200
            && reply.body().contains("\"RATE_LIMIT")
            && parse(reply.body()).at("/errors/0/type").asString("").startsWith("RATE_LIMIT");
    if (status / 100 == 2 && !limitedQuery) {
      return Optional.empty();
    }
    var message = message(reply);
    var asked = number(reply, "retry-after").map(Duration::ofSeconds);
    var server = project.server().getHost();
    if (limitedQuery
        || status == 429
        || (status == 403 && (spent || asked.isPresent() || message.contains("rate limit")))) {
      var reset =
          number(reply, "x-ratelimit-reset")
              .or(() -> number(reply, "ratelimit-reset"))
              .filter(_ -> spent)
              .map(second ->
                  Duration.ofSeconds(
                      Math.max(1, second - host.clock().instant().getEpochSecond())));
      var pause =
          asked
              .or(() -> reset)
              .orElse(Duration.ofSeconds(project.kind() == ForgeKind.GITHUB ? 60 : attempt));
      return Optional.of(
          new ForgeError(
              server + " is limiting the rate of calls",
              "Try again in " + Durations.describe(pause) + ".",
              429,
              pause));
    }
    if (status >= 500) {
      return Optional.of(
          new ForgeError(
              server + " answered " + status + ": " + message,
              "Try again.",
              status,
              asked.orElse(Duration.ofMillis(200L * attempt))));
    }
    return Optional.of(failure(status, message));
  }

  private ForgeError failure(int status, String message) {
    var hint =
        switch (status) {
          case 401, 403 -> Tokens.hint(host, project);
          case 404 ->
              token.isEmpty()
                  ? Tokens.hint(host, project)
                  : "Check the number, and that the token can see " + project.path() + ".";
          case 407 -> "Put the proxy's user and password in HTTPS_PROXY.";
          default -> "See " + project.url() + " for the cause.";
        };
    var shown =
        token.values().stream()
            .reduce(
                message,
                (text, secret) ->
                    text.replace(secret.substring(secret.indexOf(' ') + 1), "[redacted]"));
    return new ForgeError(
        project.server().getHost()
            + " answered "
            + status
            + ": "
            + shown.substring(0, Math.min(300, shown.length())),
        hint,
        status,
        null);
  }

  private static String message(HttpResponse<String> reply) {
    try {
      var body = Json.tree(reply.body());
      var message = body.has("message") ? body.path("message") : body.path("error");
      return message.isContainer() ? message.toString() : message.asString("no reason given");
    } catch (JacksonException _) {
      return "no reason given";
    }
  }

  private static Optional<Long> number(HttpResponse<String> reply, String header) {
    return reply
        .headers()
        .firstValue(header)
        .filter(value -> value.matches("\\d{1,12}"))
        .map(Long::valueOf);
  }

  private static JsonNode parse(String body) {
    try {
      return Json.tree(body);
    } catch (JacksonException _) {
      throw ForgeError.unexpected("it is not JSON");
    }
  }
}
