package dev.surety.fuzz;

import dev.surety.base.UserError;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/// A well-formed input, and the parser that reads it.
///
/// @param vocabulary further lines of the same language
record Sample(String name, String text, List<String> vocabulary, Consumer<String> parser) {
  Sample(String name, String text, Consumer<String> parser) {
    this(name, text, text.lines().toList(), parser);
  }

  /// Samples of one language, each with the lines of all.
  static List<Sample> all(List<String> texts, Consumer<String> parser) {
    var lines = texts.stream().flatMap(String::lines).toList();
    return texts.stream().map(text -> new Sample("input", text, lines, parser)).toList();
  }

  /// A [UserError] is how a parser refuses its input.
  void feed(String input) {
    try {
      parser.accept(input);
    } catch (UserError refusal) {
      Objects.requireNonNull(refusal.getMessage(), "A refusal must say why");
    }
  }
}
