package dev.surety.rules;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/// What the author says about a change.
public record Claim(String text) {
  /// The claim's sentences and list items, each on one line.
  public List<String> sentences() {
    return Arrays.stream(text.split("(?<=[.!?])\\s+|\\n\\s*\\n|\\n\\s*[-*]\\s+"))
        .map(sentence -> sentence.replaceAll("\\s+", " ").strip())
        .filter(sentence -> !sentence.isEmpty())
        .toList();
  }

  /// The sentences in which `act` is said to be done: not denied, and not left for later.
  public List<String> stating(Pattern act) {
    return sentences().stream().filter(sentence -> act.matcher(sentence).find()).toList();
  }
}
