package dev.surety.work;

import dev.surety.base.Secrets;
import java.util.List;
import java.util.stream.Stream;

/// Makes reasons fit for tickets and records. An agent decides how many there are, and how long.
final class Reasons {
  static final int MOST = 100;
  private static final int LONGEST = 2000;

  private Reasons() {}

  /// Doing this again changes nothing.
  static List<String> abridged(List<String> reasons) {
    boolean cut = reasons.size() > MOST + 1;
    var kept =
        reasons.stream()
            .limit(cut ? MOST : MOST + 1)
            .map(Secrets::redact)
            .map(reason -> reason.substring(0, Math.min(LONGEST, reason.length())));
    return Stream.concat(
            kept, cut ? Stream.of("And " + (reasons.size() - MOST) + " more") : Stream.empty())
        .toList();
  }
}
