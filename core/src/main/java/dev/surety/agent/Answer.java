package dev.surety.agent;

import dev.surety.base.Json;
import java.io.CharArrayReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/// What a judging role answered. No CLI guarantees a schema, so the text is checked here.
public record Answer(boolean accepts, List<Remark> findings) {
  /// How to tell a judge what to answer. It does not itself parse as an answer.
  public static final String FORMAT =
      "{\"verdict\": \"accept\" | \"reject\", \"findings\": [{\"path\": ..., \"quote\": ..., \"message\": ...}]}";

  private static final Pattern OBJECT_START = Pattern.compile("\\{\\s*\"");
  private static final int MOST_OBJECTS = 200;

  /// `path` and `quote` are empty where the judge gave none.
  public record Remark(String path, String quote, String message) {}

  public Answer {
    findings = List.copyOf(findings);
  }

  /// Takes the object that ends the text or fills a code fence. Any other verdict in the text makes
  /// it ambiguous, and so no answer: the judge may have been quoting.
  public static Optional<Answer> parse(String text) {
    var verdicts = new HashSet<JsonNode>();
    JsonNode given = null;
    var characters = text.toCharArray();
    var start = OBJECT_START.matcher(text);
    for (int from = 0, tried = 0; start.find(from); tried++) {
      if (tried == MOST_OBJECTS) {
        return Optional.empty();
      }
      from = start.end();
      try (var parser =
          Json.mapper()
              .reader()
              .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .createParser(
                  new CharArrayReader(characters, start.start(), text.length() - start.start()))) {
        JsonNode object = parser.readValueAsTree();
        from = start.start() + (int) parser.currentLocation().getCharOffset();
        var rest = text.substring(from).stripLeading();
        if (object.has("verdict")) {
          verdicts.add(object);
          given = rest.isEmpty() || rest.startsWith("```") ? object : given;
        }
      } catch (JacksonException _) {
        // Prose may hold braces, but what is inside a broken answer must not pass for one.
        if (text.regionMatches(from, "verdict\"", 0, 8)
            || text.regionMatches(from, "findings\"", 0, 9)) {
          return Optional.empty();
        }
      }
    }
    return given == null || verdicts.size() > 1 ? Optional.empty() : read(given);
  }

  private static Optional<Answer> read(JsonNode object) {
    var verdict = object.path("verdict").stringValue("");
    var listed = object.path("findings");
    if (!List.of("accept", "reject").contains(verdict)
        || !(listed.isArray() || listed.isMissingNode())) {
      return Optional.empty();
    }
    var findings = new ArrayList<Remark>();
    for (var finding : listed) {
      if (!finding.isObject()) {
        return Optional.empty();
      }
      findings.add(
          new Remark(text(finding, "path"), text(finding, "quote"), text(finding, "message")));
    }
    return Optional.of(new Answer(verdict.equals("accept"), findings));
  }

  private static String text(JsonNode object, String field) {
    return object.path(field).isString() ? object.path(field).stringValue() : "";
  }
}
