package dev.surety.ab;

import dev.surety.base.Json;
import dev.surety.base.Secrets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/// What the judge of a pair answered, with the sides in one order.
public record Opinion(Winner winner, Map<String, Winner> dimensions, String reason) {
  private static final Pattern OBJECT_START = Pattern.compile("\\{\\s*\"");
  private static final int MOST_OBJECTS = 50;
  private static final int REASON_LIMIT = 1000;

  /// How to tell a judge what to answer. It does not itself parse as an answer.
  static String format(List<String> dimensions) {
    var choice = "\"A\" | \"B\" | \"tie\"";
    return dimensions.stream()
        .map(name -> Json.write(name) + ": " + choice)
        .collect(
            Collectors.joining(
                ", ", "{\"dimensions\": {", "}, \"winner\": " + choice + ", \"reason\": ...}"));
  }

  /// Reads the last object in `text`, which must settle every dimension. `first` was shown as A.
  static Optional<Opinion> parse(String text, List<String> dimensions, Winner first) {
    int end = text.lastIndexOf('}') + 1;
    return OBJECT_START
        .matcher(text)
        .region(0, end)
        .results()
        .limit(MOST_OBJECTS)
        .flatMap(start -> object(text.substring(start.start(), end)).stream())
        .findFirst()
        .flatMap(answer -> read(answer, dimensions, first));
  }

  private static Optional<JsonNode> object(String json) {
    try {
      return Optional.of(Json.tree(json));
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }

  private static Optional<Opinion> read(JsonNode answer, List<String> dimensions, Winner first) {
    var each = new LinkedHashMap<String, Winner>();
    dimensions.forEach(name ->
        side(answer.path("dimensions").path(name), first)
            .ifPresent(winner -> each.put(name, winner)));
    var reason = Secrets.redact(answer.path("reason").stringValue(""));
    return side(answer.path("winner"), first)
        .filter(_ -> each.keySet().containsAll(dimensions))
        .map(winner ->
            new Opinion(
                winner, each, reason.substring(0, Math.min(REASON_LIMIT, reason.length()))));
  }

  private static Optional<Winner> side(JsonNode choice, Winner first) {
    return switch (choice.stringValue("").toLowerCase(Locale.ROOT)) {
      case "a" -> Optional.of(first);
      case "b" -> Optional.of(first == Winner.INCUMBENT ? Winner.CHALLENGER : Winner.INCUMBENT);
      case "tie" -> Optional.of(Winner.TIE);
      default -> Optional.empty();
    };
  }
}
