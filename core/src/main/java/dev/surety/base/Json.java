package dev.surety.base;

import java.io.StringWriter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/// JSON in and out. Record components become `snake_case` fields.
public final class Json {
  /// Building the mapper takes tens of milliseconds, so commands with a speed goal use [#stream].
  private static final class Lazy {
    static final JsonMapper MAPPER =
        JsonMapper.builder().propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE).build();
  }

  private static final JsonFactory FACTORY = new JsonFactory();

  private Json() {}

  public static JsonMapper mapper() {
    return Lazy.MAPPER;
  }

  public static String write(@Nullable Object value) {
    return mapper().writeValueAsString(value);
  }

  public static <T> T read(String json, Class<T> type) {
    return mapper().readValue(json, type);
  }

  public static JsonNode tree(String json) {
    return mapper().readTree(json);
  }

  public static JsonParser parser(String json) {
    return FACTORY.createParser(ObjectReadContext.empty(), json);
  }

  /// Writes one document token by token, without the mapper.
  public static String stream(Consumer<JsonGenerator> writer) {
    var text = new StringWriter();
    try (var generator = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
      writer.accept(generator);
    }
    return text.toString();
  }
}
