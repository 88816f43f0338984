package dev.surety.rules.claim;

import java.util.Set;

/// The form of a verb. "Added" reports work; "adds" may describe code, and "add" may be advice.
enum Tense {
  PAST,
  PRESENT,
  IMPERATIVE;

  private static final Set<String> IRREGULAR =
      Set.of(
          "wrote",
          "written",
          "rewrote",
          "rewritten",
          "made",
          "ran",
          "built",
          "took",
          "found",
          "kept",
          "left");

  /// The tense that `word` has, if it is a verb.
  static Tense of(String word) {
    return word.endsWith("ed") || IRREGULAR.contains(word)
        ? PAST
        : word.endsWith("s") ? PRESENT : IMPERATIVE;
  }
}
