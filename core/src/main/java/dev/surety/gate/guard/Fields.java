package dev.surety.gate.guard;

import dev.surety.base.Json;
import dev.surety.gate.guard.shell.Word;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/// Reads what a request sends into one flat map, by each field's own name.
final class Fields {
  /// Holds a body that could not be read as fields.
  static final String UNREAD = "";

  private Fields() {}

  static void addPair(Map<String, Word> fields, Word pair) {
    var parts = pair.text().split("=", 2);
    fields.put(parts.length == 2 ? parts[0] : UNREAD, pair.with(parts[parts.length - 1]));
  }

  /// Takes JSON or a form.
  static void addBody(Map<String, Word> fields, Word body) {
    if (!body.text().stripLeading().startsWith("{")) {
      Stream.of(body.text().split("&", -1))
          .forEach(pair -> addPair(fields, body.with(decoded(pair))));
      return;
    }
    try (var parser = Json.parser(body.text().replace('\n', ' '))) {
      for (var token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue() && parser.currentName() != null) {
          fields.put(parser.currentName(), body.with(parser.getString()));
        }
      }
    } catch (JacksonException _) {
      fields.put(UNREAD, body);
    }
  }

  static String decoded(String text) {
    try {
      return URLDecoder.decode(text, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException _) {
      return text;
    }
  }
}
