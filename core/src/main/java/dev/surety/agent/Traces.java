package dev.surety.agent;

import dev.surety.base.Host;
import dev.surety.base.Secrets;
import dev.surety.base.UserError;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Exports runs as OpenTelemetry spans, in the GenAI conventions. Nothing is loaded or sent unless
/// the standard `OTEL_*` variables ask for it. Prompts, claims and code are never attributes.
public final class Traces implements AutoCloseable {
  /// A span that has begun.
  public static final class Open implements AutoCloseable {
    private final @Nullable Span span;

    private Open(@Nullable Span span) {
      this.span = span;
    }

    /// An unknown value is left out.
    public Open set(String attribute, @Nullable Object value) {
      if (span != null && value != null) {
        switch (value) {
          case Double number -> span.setAttribute(attribute, number);
          case Number number -> span.setAttribute(attribute, number.longValue());
          case Boolean flag -> span.setAttribute(attribute, flag);
          case List<?> items ->
              span.setAttribute(
                  AttributeKey.stringArrayKey(attribute),
                  items.stream().map(Object::toString).toList());
          default -> span.setAttribute(attribute, value.toString());
        }
      }
      return this;
    }

    void describe(Run run) {
      var used = run.telemetry();
      set("gen_ai.agent.id", run.fingerprint())
          .set("gen_ai.conversation.id", run.id())
          .set("gen_ai.response.model", used.model())
          .set(
              "gen_ai.response.finish_reasons",
              used.stopReason() == null ? null : List.of(used.stopReason()))
          .set("gen_ai.usage.input_tokens", used.inputTokens())
          .set("gen_ai.usage.output_tokens", used.outputTokens())
          .set("gen_ai.usage.cache_read.input_tokens", used.cacheReadTokens())
          .set("gen_ai.usage.cache_creation.input_tokens", used.cacheWriteTokens())
          .set("surety.backend", run.backend())
          .set("surety.backend.version", used.version())
          .set("surety.role", run.role().id())
          .set("surety.trial.id", run.trial())
          .set("surety.ticket.id", run.ticket())
          .set("surety.outcome", run.outcome().id())
          .set("surety.cost.usd", used.costUsd())
          .set("surety.cost.notional", used.notionalCost())
          .set("surety.network.open", run.openNetwork())
          .set("surety.first_tool_ms", used.firstToolMs())
          .set("surety.turns", used.turns())
          .set("surety.retries", used.retries());
      if (used.toolCalls() != null) {
        used.toolCalls().forEach((tool, count) -> set("surety.tool_calls." + tool, count));
      }
      if (span != null && run.outcome() != Outcome.FINISHED) {
        span.setAttribute("error.type", run.outcome().id())
            .setStatus(StatusCode.ERROR, run.detail());
      }
    }

    @Override
    public void close() {
      if (span != null) {
        span.end();
      }
    }
  }

  private final @Nullable OpenTelemetrySdk sdk;

  Traces(Host host) {
    boolean wanted =
        Stream.of(
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
                "OTEL_TRACES_EXPORTER")
            .anyMatch(name -> host.variable(name).isPresent());
    sdk = wanted ? configure(host) : null;
  }

  /// Begins a trace, such as a trial's.
  public Open open(String name, Map<String, ?> attributes) {
    var span = open(name, (Open) null);
    attributes.forEach(span::set);
    return span;
  }

  Open open(Job job, String provider) {
    return open("invoke_agent " + job.agent.name(), job.parent)
        .set("gen_ai.operation.name", "invoke_agent")
        .set("gen_ai.provider.name", provider)
        .set("gen_ai.agent.name", job.agent.name())
        .set("gen_ai.request.model", job.agent.model());
  }

  private Open open(String name, @Nullable Open parent) {
    if (sdk == null) {
      return new Open(null);
    }
    var context =
        parent == null || parent.span == null ? Context.root() : Context.root().with(parent.span);
    return new Open(sdk.getTracer("dev.surety").spanBuilder(name).setParent(context).startSpan());
  }

  private static OpenTelemetrySdk configure(Host host) {
    var settings = new HashMap<String, String>();
    // The JDK's HTTP client, which sends the spans, cannot speak gRPC.
    settings.put("otel.exporter.otlp.protocol", "http/protobuf");
    host.environment()
        .forEach((name, value) -> {
          if (name.startsWith("OTEL_") && !value.isEmpty()) {
            settings.put(name.toLowerCase(Locale.ROOT).replace('_', '.'), value);
          }
        });
    if (!settings.getOrDefault("otel.resource.attributes", "").contains("service.name=")) {
      settings.putIfAbsent("otel.service.name", "surety");
    }
    settings.put("otel.metrics.exporter", "none");
    settings.put("otel.logs.exporter", "none");
    // The exporter logs a collector that is down. That deserves a line, and no stack trace.
    System.setProperty(
        "java.util.logging.SimpleFormatter.format", "warning: OpenTelemetry: %5$s%n");
    try {
      return AutoConfiguredOpenTelemetrySdk.builder()
          .addPropertiesCustomizer(_ -> settings)
          .disableShutdownHook()
          .build()
          .getOpenTelemetrySdk();
    } catch (ConfigurationException e) {
      throw new UserError(
          "Traces cannot be exported: " + Secrets.redact(String.valueOf(e.getMessage())),
          "Correct the OTEL_* variables (the protocol must be http/protobuf), or set"
              + " OTEL_SDK_DISABLED=true.",
          e);
    }
  }

  @Override
  public void close() {
    if (sdk != null) {
      sdk.close();
    }
  }
}
