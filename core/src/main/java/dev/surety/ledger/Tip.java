package dev.surety.ledger;

import java.util.Optional;

/// How far a chain reached: its number of records and the hash of the last.
public record Tip(String chain, long length, String head) {
  static Tip empty(String chain) {
    return new Tip(chain, 0, "");
  }

  static boolean isChainName(String name) {
    return name.matches("[0-9a-f]{16}");
  }

  /// Reads the form that [#text] writes.
  static Optional<Tip> parse(String chain, String text) {
    var words = text.strip().split(" ", -1);
    return isChainName(chain) && text.strip().matches("[1-9]\\d{0,14} [0-9a-f]{64}")
        ? Optional.of(new Tip(chain, Long.parseLong(words[0]), words[1]))
        : Optional.empty();
  }

  String text() {
    return length + " " + head;
  }
}
