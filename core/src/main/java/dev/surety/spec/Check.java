package dev.surety.spec;

import java.util.List;

/// An acceptance criterion or a negative case, and how it is verified.
///
/// @param threatens the criteria that a negative case names
/// @param target the test's id, the command, or the words that mark it as manual
public record Check(
    String id,
    int line,
    String text,
    List<String> threatens,
    Method method,
    String target,
    String source) {
  public enum Method {
    TEST,
    COMMAND,
    MANUAL
  }
}
