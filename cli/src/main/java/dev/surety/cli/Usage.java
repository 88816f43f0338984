package dev.surety.cli;

import java.util.List;

/// How a command is called. Parsing, help, completion and the reference all read this.
///
/// @param name one or more words, such as `ticket create`
/// @param operands such as `ID [FILE]` or `PATH...`: brackets mark the optional, dots the repeated
/// @param example a whole command line
public record Usage(
    String name, String operands, String summary, String example, List<Flag> flags) {
  public Usage(String name, String operands, String summary, String example, Flag... flags) {
    this(name, operands, summary, example, List.of(flags));
  }

  public List<String> words() {
    return List.of(name.split(" ", -1));
  }

  public String synopsis() {
    return ("surety " + name + " " + operands).strip();
  }

  boolean takes(int count) {
    var names =
        operands.isEmpty()
            ? List.<String>of()
            : List.of(operands.replace(" | ", "|").split(" ", -1));
    long required = names.stream().filter(operand -> !operand.startsWith("[")).count();
    return count >= required && (count <= names.size() || operands.contains("..."));
  }
}
