package dev.surety.rules.ci;

import java.util.Arrays;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/// When a pipeline runs, from the weakest guard of a merge to the strongest.
enum Occasion {
  /// A push to the default branch, or some other event that only a few changes cause.
  MAIN_PUSH("pushes"),
  BRANCH_PUSH("pushes to a branch"),
  PULL_REQUEST("pull requests");

  private final String plural;

  Occasion(String plural) {
    this.plural = plural;
  }

  String plural() {
    return plural;
  }

  static Set<Occasion> where(Predicate<Occasion> test) {
    return Arrays.stream(values()).filter(test).collect(Collectors.toUnmodifiableSet());
  }
}
