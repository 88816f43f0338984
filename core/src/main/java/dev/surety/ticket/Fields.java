package dev.surety.ticket;

import dev.surety.base.Json;
import dev.surety.base.UserError;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.JsonStringEncoder;

/// A JSON object whose values stay exactly as they were written, so that fields Surety does not
/// know survive any edit. As in beads, setting a field to nothing removes it.
public final class Fields {
  public static final Fields EMPTY = new Fields(Map.of());

  private final Map<String, String> values;

  private Fields(Map<String, String> values) {
    this.values = values;
  }

  /// The start of a new ticket.
  public static Fields titled(String title) {
    return EMPTY.with("title", title);
  }

  public static Fields parse(String json) {
    var values = new LinkedHashMap<String, String>();
    try (var parser = Json.parser(json)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw invalid("expected a JSON object");
      }
      for (var name = parser.nextName(); name != null; name = parser.nextName()) {
        parser.nextToken();
        if (values.put(name, source(parser, json)) != null) {
          throw invalid("the field " + name + " appears twice");
        }
      }
      if (parser.nextToken() != null) {
        throw invalid("more text follows the JSON object");
      }
    } catch (JacksonException e) {
      throw invalid("not valid JSON: " + e.getOriginalMessage());
    }
    return new Fields(values);
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(values.keySet());
  }

  /// The field's JSON, unless it is absent or null.
  public Optional<String> raw(String name) {
    return Optional.ofNullable(values.get(name)).filter(value -> !value.equals("null"));
  }

  /// Empty when the field is absent.
  public String text(String name) {
    return raw(name).map(value -> unquote(name, value)).orElse("");
  }

  public boolean flag(String name) {
    return raw(name).equals(Optional.of("true"));
  }

  public Optional<Instant> time(String name) {
    var text = text(name);
    try {
      // The parser also takes signed years, of up to nine digits.
      if (text.startsWith("+") || text.startsWith("-")) {
        throw invalid(name + " must lie between the years 0000 and 9999, not at " + text);
      }
      return text.isEmpty()
          ? Optional.empty()
          : Optional.of(OffsetDateTime.parse(text.replace(' ', 'T')).toInstant());
    } catch (DateTimeParseException _) {
      throw invalid(name + " must be a time such as 2030-01-31T12:00:00Z, not " + text);
    }
  }

  public List<String> texts(String name) {
    return items(name).stream().map(item -> unquote("each of " + name, item)).toList();
  }

  public List<Fields> objects(String name) {
    return items(name).stream().map(Fields::parse).toList();
  }

  /// An object, which beads writes either plainly or as a string of JSON.
  public Fields object(String name) {
    var json =
        raw(name).map(value -> value.startsWith("\"") ? text(name).strip() : value).orElse("");
    return json.startsWith("{") ? parse(json) : EMPTY;
  }

  public Fields with(String name, String text) {
    return withRaw(name, text.isEmpty() ? "" : quote(text));
  }

  public Fields with(String name, long number) {
    return withRaw(name, Long.toString(number));
  }

  public Fields with(String name, Fields object) {
    return withRaw(name, object.values.isEmpty() ? "" : object.json());
  }

  public Fields withTexts(String name, Collection<String> texts) {
    return withItems(name, texts.stream().distinct().map(Fields::quote).toList());
  }

  public Fields withObjects(String name, List<Fields> objects) {
    return withItems(name, objects.stream().map(Fields::json).toList());
  }

  public Fields without(String name) {
    return withRaw(name, "");
  }

  /// These fields, with those of `other` added or put in their place.
  public Fields and(Fields other) {
    var merged = new LinkedHashMap<>(values);
    merged.putAll(other.values);
    return new Fields(merged);
  }

  public String json() {
    var json = new StringJoiner(",", "{", "}");
    values.forEach((name, value) -> json.add(quote(name) + ":" + value));
    return json.toString();
  }

  static UserError invalid(String problem) {
    return new UserError(problem, "Correct it and try again. Nothing was changed.");
  }

  private Fields withItems(String name, List<String> items) {
    return withRaw(name, items.isEmpty() ? "" : "[" + String.join(",", items) + "]");
  }

  private Fields withRaw(String name, String json) {
    var changed = new LinkedHashMap<>(values);
    changed.compute(name, (_, _) -> json.isEmpty() ? null : json);
    return new Fields(changed);
  }

  private List<String> items(String name) {
    var json = raw(name).orElse("[]");
    var items = new ArrayList<String>();
    try (var parser = Json.parser(json)) {
      if (parser.nextToken() != JsonToken.START_ARRAY) {
        throw invalid(name + " must be a list");
      }
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(source(parser, json));
      }
    }
    return items;
  }

  /// The text of the value that starts at the current token.
  private static String source(JsonParser parser, String json) {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    if (parser.currentToken().isScalarValue() && parser.currentToken() != JsonToken.VALUE_STRING) {
      return parser.getString();
    }
    parser.skipChildren().finishToken();
    return json.substring(start, (int) parser.currentLocation().getCharOffset());
  }

  private static String quote(String text) {
    var quoted = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    return quoted.append('"').toString();
  }

  private static String unquote(String name, String json) {
    if (!json.startsWith("\"")) {
      throw invalid(name + " must be text in quotes");
    }
    if (json.indexOf('\\') < 0) {
      return json.substring(1, json.length() - 1);
    }
    try (var parser = Json.parser(json)) {
      parser.nextToken();
      return parser.getString();
    }
  }
}
