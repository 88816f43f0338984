package dev.surety.rules.ci;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// Evaluates a GitHub or GitLab condition as far as the files allow.
///
/// A value is the list of strings it may be; the empty list means that it may be anything.
final class Condition {
  enum Truth {
    NO,
    MAYBE,
    YES
  }

  private static final int MAX_TOKENS = 400;
  private static final List<String> UNKNOWN = List.of();
  private static final Pattern TOKEN =
      Pattern.compile(
          "'[^']*+'|\"[^\"]*+\"|/(?:[^/\\\\]|\\\\.){1,200}+/i?|[=!][=~]|&&|\\|\\||[$\\w.*-]++|\\S");

  private final Deque<String> tokens = new ArrayDeque<>();
  private final Function<String, List<String>> variables;

  private Condition(String text, Function<String, List<String>> variables) {
    this.variables = variables;
    TOKEN
        .matcher(text.replace("${{", "(").replace("}}", ")"))
        .results()
        .forEach(token -> tokens.add(token.group()));
  }

  static Truth evaluate(String text, Function<String, List<String>> variables) {
    var condition = new Condition(text, variables);
    var value = condition.tokens.size() > MAX_TOKENS ? UNKNOWN : condition.or();
    return condition.tokens.isEmpty() ? truth(value) : Truth.MAYBE;
  }

  private List<String> or() {
    var value = and();
    while (skip("||")) {
      value = of(Collections.max(List.of(truth(value), truth(and()))));
    }
    return value;
  }

  private List<String> and() {
    var value = comparison();
    while (skip("&&")) {
      value = of(Collections.min(List.of(truth(value), truth(comparison()))));
    }
    return value;
  }

  private List<String> comparison() {
    var left = operand();
    for (var operator : List.of("==", "!=", "=~", "!~")) {
      if (skip(operator)) {
        var result =
            operator.endsWith("~")
                ? matches(left, operand())
                : pairs(left, operand(), String::equalsIgnoreCase);
        return operator.startsWith("!") ? not(result) : result;
      }
    }
    return left;
  }

  private List<String> operand() {
    var token = tokens.poll();
    if (token == null) {
      return UNKNOWN;
    }
    if (token.equals("!")) {
      return not(operand());
    }
    if (token.equals("(")) {
      var value = or();
      return skip(")") ? value : UNKNOWN;
    }
    if (token.length() > 1 && (token.startsWith("'") || token.startsWith("\""))) {
      return List.of(token.substring(1, token.length() - 1));
    }
    if (token.matches("(?i)true|false|null|[\\d.]+|/.+")) {
      return List.of(token.equals("null") ? "" : token);
    }
    return skip("(") ? call(token) : variables.apply(token);
  }

  private List<String> call(String function) {
    var arguments = new ArrayList<List<String>>();
    while (!tokens.isEmpty() && !skip(")")) {
      arguments.add(or());
      skip(",");
    }
    var first = arguments.isEmpty() ? UNKNOWN : arguments.getFirst();
    var last = arguments.isEmpty() ? UNKNOWN : arguments.getLast();
    return switch (function) {
      case "always", "success" -> of(Truth.YES);
      case "failure", "cancelled" -> of(Truth.NO);
      case "startsWith" -> pairs(first, last, String::startsWith);
      case "endsWith" -> pairs(first, last, String::endsWith);
      case "contains" -> pairs(first, last, String::contains);
      case "fromJSON", "fromJson" -> first;
      default -> UNKNOWN;
    };
  }

  /// Only short text is matched, and only against few repetitions, so that no pattern can take
  /// long.
  private static List<String> matches(List<String> texts, List<String> patterns) {
    if (patterns.size() != 1
        || !patterns.getFirst().matches("/.+/i?")
        || patterns.getFirst().matches(".*\\)[*+{].*")
        || patterns.getFirst().chars().filter(c -> "*+?{|".indexOf(c) >= 0).count() > 6
        || texts.stream().anyMatch(text -> text.length() > 20)) {
      return UNKNOWN;
    }
    var literal = patterns.getFirst();
    try {
      var pattern =
          Pattern.compile(
              (literal.endsWith("i") ? "(?i)" : "")
                  + literal.substring(1, literal.lastIndexOf('/')));
      return pairs(texts, patterns, (text, _) -> pattern.matcher(text).find());
    } catch (PatternSyntaxException _) {
      return UNKNOWN;
    }
  }

  private static List<String> pairs(
      List<String> left, List<String> right, BiPredicate<String, String> test) {
    return left.stream()
        .flatMap(one -> right.stream().map(other -> String.valueOf(test.test(one, other))))
        .distinct()
        .toList();
  }

  private static Truth truth(List<String> value) {
    var falsy = value.stream().filter(text -> text.matches("(?i)|false|0")).count();
    return value.isEmpty()
        ? Truth.MAYBE
        : falsy == 0 ? Truth.YES : falsy == value.size() ? Truth.NO : Truth.MAYBE;
  }

  private static List<String> not(List<String> value) {
    return truth(value) == Truth.MAYBE
        ? UNKNOWN
        : List.of(String.valueOf(truth(value) == Truth.NO));
  }

  private static List<String> of(Truth truth) {
    return truth == Truth.MAYBE ? UNKNOWN : List.of(String.valueOf(truth == Truth.YES));
  }

  private boolean skip(String token) {
    return token.equals(tokens.peek()) && tokens.poll() != null;
  }
}
