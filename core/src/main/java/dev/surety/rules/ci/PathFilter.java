package dev.surety.rules.ci;

import dev.surety.base.Glob;
import dev.surety.base.UserError;
import java.util.List;
import java.util.function.Predicate;

/// Runs a pipeline only for some changed paths, or for all but some. The last matching pattern
/// decides, and `!` negates one.
record PathFilter(List<String> patterns, boolean ignores, Spot spot) {
  Predicate<String> admits() {
    Predicate<String> listed = _ -> false;
    for (var pattern : patterns.subList(0, Math.min(patterns.size(), 500))) {
      listed =
          pattern.startsWith("!")
              ? listed.and(matcher(pattern.substring(1)).negate())
              : listed.or(matcher(pattern));
    }
    return ignores ? listed.negate() : listed;
  }

  private static Predicate<String> matcher(String pattern) {
    try {
      return new Glob("/" + pattern)::matches;
    } catch (UserError _) {
      return _ -> false;
    }
  }
}
