package dev.surety.spec;

import dev.surety.ledger.Actor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/// What the lines above a spec's first section ask for.
public record Header(Actor author, boolean needsClickTest, boolean needsHumanSignOff) {
  private static final Pattern FIELD =
      Pattern.compile("(?i)[*_]{0,2}(author|click[- ]?test|sign[- ]?off)[*_]{0,2} ?:[*_]{0,2}(.*)");

  /// A second label would be a second author, or the next header, passing for part of the name.
  private static final Pattern AUTHOR =
      Pattern.compile(
          "(?i)(human|agent|model):\\s*+(?![^(]*[\\s,;&][\\w-]++:)([^()]++)(\\(.*\\))?");

  private record Field(int line, String label, String value) {
    /// The label without its case or hyphen.
    String key() {
      return label.toLowerCase(Locale.ROOT).replaceAll("[- ]", "");
    }

    boolean says(String key, String words) {
      return key().equals(key) && value.matches("(?i)(" + words + ")\\b.*");
    }

    boolean isDemand() {
      return says("clicktest", "required") || says("signoff", "human");
    }
  }

  /// `body` is all that follows the preamble.
  static Header read(List<Passage> preamble, List<Passage> body, List<Problem> problems) {
    var given = new HashMap<String, Field>();
    for (var field : fields(preamble, text -> text.replace(Passage.CODE, ""))) {
      var earlier = given.put(field.key(), field);
      if (earlier != null) {
        problems.add(
            new Problem(
                field.line(),
                field.label() + ": is also given on line " + earlier.line() + ". Keep one."));
      }
    }
    for (var field : fields(body, Passage::withoutCode)) {
      if (field.isDemand() && !given.containsKey(field.key())) {
        problems.add(
            new Problem(
                field.line(),
                field.label() + ": has no effect here. Move it above the first section."));
      }
    }
    var written = given.getOrDefault("author", new Field(1, "Author", ""));
    var clickTest = given.getOrDefault("clicktest", new Field(1, "Click-test", "not-applicable"));
    var signOff = given.getOrDefault("signoff", new Field(1, "Sign-off", "main"));
    var author = AUTHOR.matcher(written.value());
    if (!author.matches()) {
      reject(
          written,
          "The spec needs one line \"Author: human:NAME\" above its first section (or agent:NAME, or model:NAME), with one name.",
          problems);
    }
    if (!clickTest.says("clicktest", "required|not[- ]applicable")) {
      reject(clickTest, "Click-test: must be \"required\" or \"not-applicable (why)\".", problems);
    }
    if (!signOff.says("signoff", "main|human")) {
      reject(signOff, "Sign-off: must be \"main\" or \"human\".", problems);
    }
    return new Header(
        author.matches()
            ? new Actor(author.group(1).toLowerCase(Locale.ROOT), author.group(2).strip())
            : Actor.human(""),
        clickTest.isDemand(),
        signOff.isDemand());
  }

  private static List<Field> fields(List<Passage> passages, UnaryOperator<String> shown) {
    var fields = new ArrayList<Field>();
    for (var passage : passages) {
      int line = passage.line();
      for (var text : shown.apply(passage.text()).lines().toList()) {
        var field = FIELD.matcher(text.strip());
        if (field.matches()) {
          fields.add(new Field(line, field.group(1), field.group(2).replace("*", "").strip()));
        }
        line++;
      }
    }
    return fields;
  }

  /// A placeholder is reported as that.
  private static void reject(Field field, String message, List<Problem> problems) {
    if (!Placeholders.anyIn(field.value())) {
      problems.add(new Problem(field.line(), message));
    }
  }
}
