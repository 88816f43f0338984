package dev.surety.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.net.httpserver.HttpServer;
import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// An OTLP/HTTP receiver decodes what is sent with the protocol's own published classes.
class TracesTest {
  @TempDir Path folder;
  private final List<ExportTraceServiceRequest> received = new CopyOnWriteArrayList<>();
  private HttpServer receiver;
  private TestRepository project;

  @BeforeEach
  void listen() throws IOException {
    receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/v1/traces",
        exchange -> {
          try (exchange) {
            if ("blue".equals(exchange.getRequestHeaders().getFirst("x-team"))) {
              received.add(ExportTraceServiceRequest.parseFrom(exchange.getRequestBody()));
            }
            exchange.sendResponseHeaders(200, -1);
          }
        });
    receiver.start();
    Tools.require("bwrap");
    project = new TestRepository(folder);
    project
        .environment()
        .put("OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:" + receiver.getAddress().getPort());
    project.environment().put("OTEL_EXPORTER_OTLP_HEADERS", "x-team=blue");
    project.write(
        "surety.toml",
        """
        [agents.mine]
        model = "m"
        command = ["sh", "-c", '''echo '{"input_tokens": 12, "cost_usd": 0.5, "tool_calls": {"sh": 2}}' > $SURETY_USAGE; exit 3''']
        """);
  }

  @AfterEach
  void stop() {
    receiver.stop(0);
  }

  private List<Span> spans() {
    return received.stream()
        .flatMap(request -> request.getResourceSpansList().stream())
        .flatMap(resource -> resource.getScopeSpansList().stream())
        .flatMap(scope -> scope.getSpansList().stream())
        .toList();
  }

  private static Map<String, Object> values(List<KeyValue> attributes) {
    return attributes.stream()
        .collect(
            Collectors.toMap(
                KeyValue::getKey,
                pair -> pair.getValue().getAllFields().values().iterator().next()));
  }

  @Test
  void aRunIsASpanInTheGenAiConventions() {
    Cli.surety(project, "canary").exits(2);

    assertThat(values(received.getFirst().getResourceSpans(0).getResource().getAttributesList()))
        .containsEntry("service.name", "surety");
    assertThat(spans())
        .extracting(Span::getName, span -> span.getStatus().getCode())
        .containsExactly(tuple("invoke_agent mine", Status.StatusCode.STATUS_CODE_ERROR));
    assertThat(values(spans().getFirst().getAttributesList()))
        .containsEntry("gen_ai.operation.name", "invoke_agent")
        .containsEntry("gen_ai.request.model", "m")
        .containsEntry("gen_ai.usage.input_tokens", 12L)
        .containsEntry("surety.cost.usd", 0.5)
        .containsEntry("surety.tool_calls.sh", 2L)
        .containsEntry("error.type", "failed")
        .doesNotContainKey("gen_ai.usage.output_tokens");
  }

  @Test
  void aTrialIsOneTraceWithItsRunsAsChildren() {
    OneFix.commitTo(project, "[agents.mine]\ncommand = ['true']");

    Cli.surety(project, "trial", "--agent", "mine", "--form", "ci", "--repeat", "2").check();

    var roots = spans().stream().filter(span -> span.getParentSpanId().isEmpty()).toList();
    assertThat(roots).map(Span::getName).containsExactly("trial");
    assertThat(spans())
        .filteredOn(span -> span.getName().equals("invoke_agent mine"))
        .map(Span::getParentSpanId)
        .containsExactly(roots.getFirst().getSpanId(), roots.getFirst().getSpanId());
  }

  @ParameterizedTest
  @CsvSource({
    "OTEL_SDK_DISABLED,true",
    "OTEL_TRACES_EXPORTER,none",
    "OTEL_EXPORTER_OTLP_ENDPOINT,''"
  })
  void nothingIsSentWhenItIsOff(String variable, String value) {
    project.environment().put(variable, value);

    Cli.surety(project, "canary").exits(2);

    assertThat(received).isEmpty();
  }

  @Test
  void aProtocolThatCannotBeSpokenIsRefusedBeforeAnythingRuns() {
    project.environment().put("OTEL_EXPORTER_OTLP_PROTOCOL", "http/json");

    assertThat(Cli.surety(project, "canary").exits(1).err()).contains("http/protobuf");
  }
}
