package dev.surety.spec;

import dev.surety.base.Resources;
import dev.surety.base.Sha256;
import dev.surety.ledger.Refusal;
import dev.surety.sandbox.Shell;
import java.util.List;
import java.util.Optional;

/// What done means for one piece of work, as read from its Markdown.
///
/// @param text the core that reviews are bound to: all above `## Reviews`, in NFC, with `\n` line
///   ends and no trailing space
/// @param coreLines how many of the file's lines that is
/// @param problems why it fails lint
public record Spec(
    String text,
    int coreLines,
    Header header,
    List<Check> checks,
    List<Problem> problems,
    List<Problem> warnings) {
  public static Spec parse(String markdown) {
    return new SpecReader().read(markdown);
  }

  /// A spec to fill in.
  public static String template(Optional<String> title, Optional<String> author) {
    return Resources.text(Spec.class, "template.md")
        .replace("{author}", author.orElse("human:<your name>"))
        .replace("{title}", title.orElse("<a short title>"));
  }

  public String hash() {
    return Sha256.of(text);
  }

  /// Refuses a spec that fails lint. `path` is its file.
  public Spec linted(String path) {
    if (!problems.isEmpty()) {
      var first = problems.getFirst();
      throw new Refusal(
          path + " fails lint, first on line " + first.line() + ": " + first.message(),
          "Run `surety spec lint " + Shell.quote(path) + "` to see every problem.");
    }
    return this;
  }
}
