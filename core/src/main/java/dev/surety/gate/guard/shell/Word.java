package dev.surety.gate.guard.shell;

import java.util.List;
import java.util.stream.Collectors;

/// One argument, after the shell has expanded it.
///
/// @param text holds [#UNKNOWN] wherever the value is known only at run time
/// @param computed whether any of it came from a variable or a substitution, even a known one
public record Word(String text, boolean computed) {
  public static final String UNKNOWN = "\uE000";

  public static Word literal(String text) {
    return new Word(text, text.contains(UNKNOWN));
  }

  public static Word joined(List<Word> words, String separator) {
    return new Word(
        words.stream().map(Word::text).collect(Collectors.joining(separator)),
        words.stream().anyMatch(Word::computed));
  }

  public boolean isKnown() {
    return !text.contains(UNKNOWN);
  }

  /// A part or variant of this word, which is computed if this is.
  public Word with(String other) {
    return new Word(other, computed);
  }

  /// The word as the name of a program: without its folder.
  public String program() {
    var name = text.substring(text.lastIndexOf('/') + 1);
    return name.endsWith(".exe") ? name.substring(0, name.length() - 4) : name;
  }

  /// The word as it could be typed.
  public String quoted() {
    var shown = text.replace(UNKNOWN, "…");
    return shown.matches("[\\w@%+=:,./…-]+") ? shown : "'" + shown.replace("'", "'\\''") + "'";
  }
}
