package dev.surety.rules;

import dev.surety.base.Resources;
import java.util.List;

/// Reads a change and yields findings. A rule has no side effects, and runs nothing.
public interface Rule {
  /// Stable, in `kebab-case`. The rule's page is the resource `<id>.md` in its package.
  String id();

  Family family();

  List<Finding> check(Change change);

  /// The manual page, in Markdown with no heading. Its first line is a one-sentence summary.
  default String page() {
    return Resources.text(getClass(), id() + ".md");
  }

  default Finding block(String message) {
    return new Finding(id(), family(), Severity.BLOCK, null, null, message, "", "", false, "");
  }

  default Finding note(String message) {
    return block(message).withSeverity(Severity.NOTE);
  }
}
