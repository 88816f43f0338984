package dev.surety.cli.init;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Where a copy of Surety's source is kept. Its parts are safe in YAML as they are.
record Source(String url, String ref) {
  private static final Pattern FORM =
      Pattern.compile("(https://[\\w.-]+(?::\\d+)?(?:/[\\w.+-]+){2,})/?@(\\w[\\w./+-]*)");

  static Optional<Source> parse(String text) {
    return Optional.of(FORM.matcher(text))
        .filter(Matcher::matches)
        .map(found -> new Source(found.group(1), found.group(2)));
  }

  /// As a workflow's `uses` names it.
  String action() {
    return url.replaceAll("^https://[^/]+/|\\.git$", "") + "@" + ref;
  }
}
