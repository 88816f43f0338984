package dev.surety.gate.guard;

import java.util.List;
import java.util.stream.Collectors;

/// The words without which no command concerns the guard. `lib/hook.sh` holds them as shell
/// patterns, so that most commands pass without a JVM, and a test keeps the two the same.
public final class Screen {
  /// A command with one of these may merge, so a fault of ours stops it.
  static final List<String> WORDS =
      List.of(
          "merge",
          "Merge",
          "push",
          "send-pack",
          "accept",
          "graphql",
          "mutation",
          "/refs/",
          "/contents",
          "/repository/",
          "alias",
          "waive",
          "approve",
          "--human",
          "--excuse",
          "signoff",
          "--post",
          "surety/gate",
          "repo sync",
          "APPROVE");

  /// These spell a word in another way, or leave it to run time. They are patterns on JSON, in
  /// which a double quote is `\"` and a backslash is `\\`.
  static final List<String> DISGUISES =
      List.of(
          "\\$",
          "\\`",
          "\\\\\\\\",
          "\\\\u00[2-7]",
          "[a-zA-Z/-]\\'[a-zA-Z/\\'\\\\-]",
          "[a-zA-Z/-]\\\\\\\"[a-zA-Z/\\'\\\\-]",
          "[a-zA-Z/-]\\{",
          "\\}[a-zA-Z/-]",
          "\\\\/",
          "printf",
          "base64",
          "xargs",
          "parallel",
          "pulls/",
          "gh[!a-z]",
          "hub[!a-z./]",
          "glab",
          "tea[!a-z]",
          "fj[!a-z]");

  private Screen() {}

  public static boolean mayMerge(String text) {
    var plain = text.replaceAll("['\"\\\\]", "");
    return WORDS.stream().anyMatch(plain::contains);
  }

  /// A `case` pattern that matches text with any of `parts` in it.
  static String pattern(List<String> parts) {
    return parts.stream()
        .map(part -> "*" + part.replace(" ", "\\ ") + "*")
        .collect(Collectors.joining("|"));
  }
}
