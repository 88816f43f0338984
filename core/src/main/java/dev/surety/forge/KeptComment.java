package dev.surety.forge;

import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/// The one comment that Surety keeps up to date on a request.
///
/// @param list the path that lists and takes comments
/// @param item the path of one comment, less its id
/// @param edit the HTTP method that rewrites one
record KeptComment(Api api, String list, String item, String edit) {
  void write(String key, String markdown) {
    var marker = "<!-- " + key + " -->";
    var body = marker + "\n" + markdown;
    var marked =
        api.list(list).stream()
            .filter(comment -> comment.path("body").asString("").startsWith(marker))
            .toList();
    var own =
        marked.isEmpty()
            ? Optional.<JsonNode>empty()
            : marked.stream().filter(writtenByUs()).findFirst();
    if (own.isEmpty()) {
      api.send("POST", list, Map.of("body", body));
    } else if (!own.get().path("body").asString("").strip().equals(body.strip())) {
      api.send(edit, item + own.get().path("id").asLong(0), Map.of("body", body));
    }
  }

  /// Anyone can write the marker, so the author is compared too.
  private Predicate<JsonNode> writtenByUs() {
    try {
      var id = api.get("/user").path("id");
      return comment ->
          comment.path(comment.has("author") ? "author" : "user").path("id").equals(id);
    } catch (ForgeError e) {
      if (e.status() != 403) {
        throw e;
      }
      // A workflow's token may not ask who it is.
      return comment ->
          comment.at("/user/type").asString("").equals("Bot")
              || comment.at("/user/id").asLong(0) < 0;
    }
  }
}
