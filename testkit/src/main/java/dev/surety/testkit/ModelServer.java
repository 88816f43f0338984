package dev.surety.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// The process behind [ScriptedModel]: it serves the scripts while it runs a command. Every answer
/// costs 100 uncached input tokens, 50 cached ones and 20 output tokens.
final class ModelServer {
  static final int PORT = 8199;

  sealed interface Step extends Serializable {
    record Shell(String command) implements Step {}

    record Call(String tool, String arguments) implements Step {}

    record Say(String text) implements Step {}

    record Fail(int status, String message) implements Step {}
  }

  record Script(String marker, List<Step> steps) implements Serializable {}

  private static final Pattern TOOL_RESULT =
      Pattern.compile(
          "\"type\":\"(tool_result|function_call_output|custom_tool_call_output)\"|\"functionResponse\":");

  private ModelServer() {}

  public static void main(String[] arguments) throws Exception {
    var folder = Path.of(arguments[0]);
    List<Script> scripts;
    try (var in = new ObjectInputStream(Files.newInputStream(folder.resolve("scripts")))) {
      scripts = List.of((Script[]) in.readObject()).reversed();
    }
    var server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), PORT), 0);
    server.createContext("/", exchange -> answer(exchange, scripts, folder.resolve("requests")));
    server.start();
    var command = List.of(arguments).subList(1, arguments.length);
    int status = new ProcessBuilder(command).inheritIO().start().waitFor();
    System.exit(status);
  }

  private static void answer(HttpExchange exchange, List<Script> scripts, Path log)
      throws IOException {
    var path = exchange.getRequestURI().getPath();
    var body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    var request =
        path + " " + exchange.getRequestHeaders().entrySet() + " " + body.replace('\n', ' ');
    Files.writeString(log, request + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    int number = (int) TOOL_RESULT.matcher(body).results().count();
    var step =
        scripts.stream()
            .filter(script -> !script.steps().isEmpty() && request.contains(script.marker()))
            .findFirst()
            .map(script -> script.steps().get(Math.min(number, script.steps().size() - 1)))
            .orElse(new Step.Fail(404, "No script fits."));
    if (step instanceof Step.Fail(var status, var message)) {
      send(
          exchange,
          status,
          "application/json",
          "{\"type\":\"error\",\"error\":{\"code\":%d,\"message\":%s}}"
              .formatted(status, quote(message)));
    } else if (path.endsWith("/messages")) {
      send(exchange, 200, "text/event-stream", anthropic(step, number, body));
    } else if (path.endsWith("/responses")) {
      send(exchange, 200, "text/event-stream", openAi(step, number, body));
    } else if (path.endsWith(":streamGenerateContent")) {
      send(exchange, 200, "text/event-stream", gemini(step));
    } else if (path.endsWith("/oauth/token") && step instanceof Step.Say(var json)) {
      send(exchange, 200, "application/json", json);
    } else {
      send(exchange, 404, "application/json", "{}");
    }
  }

  private static String anthropic(Step step, int number, String request) {
    var shell =
        request.contains("You are OpenCode") || request.contains("\"name\":\"read\"")
            ? "bash"
            : "Bash";
    var call = asCall(step, shell, "{\"command\":%s,\"description\":\"Scripted\"}");
    var block =
        call.map(tool ->
                "{\"type\":\"tool_use\",\"id\":\"toolu_%d\",\"name\":\"%s\",\"input\":{}}"
                    .formatted(number, tool.tool()))
            .orElse("{\"type\":\"text\",\"text\":\"\"}");
    var delta =
        call.map(tool ->
                "{\"type\":\"input_json_delta\",\"partial_json\":" + quote(tool.arguments()) + "}")
            .orElseGet(() -> "{\"type\":\"text_delta\",\"text\":" + said(step) + "}");
    var model =
        Pattern.compile("\"model\":(\"[^\"]*\")")
            .matcher(request)
            .results()
            .findFirst()
            .orElseThrow();
    var message =
        """
        "message":{"id":"msg_%d","type":"message","role":"assistant","model":%s,"content":[],\
        "usage":{"input_tokens":100,"cache_read_input_tokens":50,"output_tokens":1}}\
        """
            .formatted(number, model.group(1));
    var stop =
        "\"delta\":{\"stop_reason\":\"%s\"},\"usage\":{\"output_tokens\":20}"
            .formatted(call.isPresent() ? "tool_use" : "end_turn");
    return event("message_start", message)
        + event("content_block_start", "\"index\":0,\"content_block\":" + block)
        + event("content_block_delta", "\"index\":0,\"delta\":" + delta)
        + event("content_block_stop", "\"index\":0")
        + event("message_delta", stop)
        + event("message_stop", "\"index\":0");
  }

  private static String openAi(Step step, int number, String request) {
    String item;
    if (step instanceof Step.Shell(var command) && !request.contains("\"name\":\"exec_command\"")) {
      // Newer models reach their tools only by writing code.
      var code = quote("text(await tools.exec_command({cmd:" + quote(command) + "}))");
      item =
          "{\"type\":\"custom_tool_call\",\"call_id\":\"call_%d\",\"name\":\"exec\",\"input\":%s}"
              .formatted(number, code);
    } else {
      item =
          asCall(step, "exec_command", "{\"cmd\":%s}")
              .map(call ->
                  "{\"type\":\"function_call\",\"call_id\":\"call_%d\",\"name\":\"%s\",\"arguments\":%s}"
                      .formatted(number, call.tool(), quote(call.arguments())))
              .orElseGet(() ->
                  "{\"type\":\"message\",\"role\":\"assistant\",\"content\":[{\"type\":\"output_text\",\"text\":%s}]}"
                      .formatted(said(step)));
    }
    var usage =
        """
        "response":{"id":"r","usage":{"input_tokens":150,"input_tokens_details":{"cached_tokens":50},\
        "output_tokens":20,"total_tokens":170}}\
        """;
    return event("response.created", "\"response\":{\"id\":\"r\"}")
        + event("response.output_item.done", "\"item\":" + item)
        + event("response.completed", usage);
  }

  private static String gemini(Step step) {
    var part =
        asCall(step, "run_shell_command", "{\"command\":%s}")
            .map(call ->
                "{\"functionCall\":{\"name\":\"%s\",\"args\":%s}}"
                    .formatted(call.tool(), call.arguments()))
            .orElseGet(() -> "{\"text\":" + said(step) + "}");
    return """
    data: {"candidates":[{"content":{"role":"model","parts":[%s]},"finishReason":"STOP"}],\
    "usageMetadata":{"promptTokenCount":150,"cachedContentTokenCount":50,\
    "candidatesTokenCount":20,"totalTokenCount":170}}

    """
        .formatted(part);
  }

  private static Optional<Step.Call> asCall(Step step, String shellTool, String shellArguments) {
    return switch (step) {
      case Step.Shell(var command) ->
          Optional.of(new Step.Call(shellTool, shellArguments.replace("%s", quote(command))));
      case Step.Call call -> Optional.of(call);
      case Step.Say _, Step.Fail _ -> Optional.empty();
    };
  }

  private static String said(Step step) {
    return quote(((Step.Say) step).text());
  }

  private static String event(String type, String fields) {
    return "event: %s\ndata: {\"type\":\"%s\",%s}\n\n".formatted(type, type, fields);
  }

  private static String quote(String text) {
    var json = new StringBuilder("\"");
    text.chars()
        .forEach(c ->
            json.append(
                c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : Character.toString(c)));
    return json.append('"').toString();
  }

  private static void send(HttpExchange exchange, int status, String type, String body)
      throws IOException {
    try (exchange) {
      var bytes = body.getBytes(UTF_8);
      exchange.getResponseHeaders().add("Content-Type", type);
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }
}
