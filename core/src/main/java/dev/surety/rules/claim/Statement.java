package dev.surety.rules.claim;

import java.util.List;

/// One thing that a claim says was done: a verb of change, not negated, with what it governs.
record Statement(Act act, List<Phrase> phrases, String sentence) {
  List<Phrase> objects() {
    return phrases.stream().filter(Phrase::isObject).toList();
  }

  List<Phrase> after(String... prepositions) {
    return phrases.stream()
        .filter(phrase -> List.of(prepositions).contains(phrase.preposition()))
        .toList();
  }
}
