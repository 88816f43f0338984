package dev.surety.spec;

import dev.surety.ledger.Actor;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/// What the lines above a spec's first section ask for.
public record Header(Actor author, boolean needsClickTest, boolean needsHumanSignOff) {
  private static final Pattern FIELD =
      Pattern.compile("(?i)[*_]{0,2}(author|click-test|sign-off)[*_]{0,2} ?:[*_]{0,2}(.*)");
  private static final Pattern AUTHOR =
      Pattern.compile("(?i)(human|agent|model):([^()]+)(\\(.*\\))?");

  static Header read(List<Passage> preamble, List<Problem> problems) {
    var values = new HashMap<String, String>();
    var lines = new HashMap<String, Integer>();
    for (var passage : preamble) {
      int line = passage.line();
      for (var text : passage.text().replace(Passage.CODE, "").lines().toList()) {
        var field = FIELD.matcher(text.strip());
        if (field.matches()) {
          var name = field.group(1).toLowerCase(Locale.ROOT);
          if (values.put(name, field.group(2).strip()) != null) {
            problems.add(
                new Problem(
                    line,
                    field.group(1) + ": is also given on line " + lines.get(name) + ". Keep one."));
          }
          lines.put(name, line);
        }
        line++;
      }
    }
    BiConsumer<String, String> reject =
        (name, message) -> {
          if (!Placeholders.anyIn(values.getOrDefault(name, ""))) {
            problems.add(new Problem(lines.getOrDefault(name, 1), message));
          }
        };

    var author = AUTHOR.matcher(values.getOrDefault("author", ""));
    if (!author.matches()) {
      reject.accept(
          "author",
          "The spec needs a line \"Author: human:NAME\" above its first section (or agent:NAME, or model:NAME).");
    }
    var clickTest = values.getOrDefault("click-test", "not-applicable").toLowerCase(Locale.ROOT);
    if (!clickTest.matches("(required|not[- ]applicable)\\b.*")) {
      reject.accept("click-test", "Click-test: must be \"required\" or \"not-applicable (why)\".");
    }
    var signOff = values.getOrDefault("sign-off", "main").toLowerCase(Locale.ROOT);
    if (!signOff.matches("(main|human)\\b.*")) {
      reject.accept("sign-off", "Sign-off: must be \"main\" or \"human\".");
    }
    return new Header(
        author.matches()
            ? new Actor(author.group(1).toLowerCase(Locale.ROOT), author.group(2).strip())
            : Actor.human(""),
        clickTest.startsWith("required"),
        signOff.startsWith("human"));
  }
}
