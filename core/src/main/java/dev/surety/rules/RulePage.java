package dev.surety.rules;

import dev.surety.base.Resources;
import java.util.Locale;

/// A kind of finding, with its page in the manual.
public interface RulePage {
  /// Stable, in `kebab-case`. The page is the resource `<id>.md` in the implementation's package.
  String id();

  Family family();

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

  /// For an enum, whose constants' names give their ids.
  interface Constant extends RulePage {
    String name();

    @Override
    default String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
