package dev.surety.gate.guard.shell;

import java.util.List;
import java.util.stream.Collectors;

/// A program that a command line would start, with what it would get on standard input.
public record Call(List<Word> words, String input) {
  public Call {
    words = List.copyOf(words);
  }

  public String program() {
    return words.getFirst().program();
  }

  public List<Word> arguments() {
    return words.subList(1, words.size());
  }

  /// The call that starts at one of this call's words.
  public Call from(int index) {
    return new Call(words.subList(index, words.size()), input);
  }

  public String typed() {
    return words.stream().map(Word::quoted).collect(Collectors.joining(" "));
  }
}
