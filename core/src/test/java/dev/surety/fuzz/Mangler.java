package dev.surety.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Makes a few random edits to a sample. Long repeats bring out recursion and backtracking.
final class Mangler {
  private static final int LIMIT = 60_000;
  private static final Pattern VALUE = Pattern.compile("\"(?:[^\"\\\\\n]|\\\\.){0,200}\"|[\\w.-]+");
  private static final List<String> VALUES =
      List.of(
          "",
          "null",
          "true",
          "[]",
          "{}",
          "[[1]]",
          "{\"a\":{}}",
          "\"\"",
          "\"\\u0000\"",
          "\"\\ud800\"",
          "\"/\"",
          "\"../\"",
          "0",
          "-1",
          "1.5",
          "1e999",
          "NaN",
          "2147483648",
          "9223372036854775807",
          "99999999999999999999",
          "\"+999999999-01-01T00:00:00Z\"");
  private static final List<String> MARKS =
      Stream.concat(
              "\0\t\n\r !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~a1\u00a0\u0130\u0663\u2028\ufeff🍵"
                  .codePoints()
                  .mapToObj(Character::toString),
              Stream.of(
                  "${", "$(", "${{", "}}", "<<", "<!--", "```", "\"\"\"", "**/", "::", "..", "&a ",
                  "*a", "\\\n", "\n  ", "&&", "/*"))
          .toList();

  private final Random random;

  Mangler(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String mangle(Sample sample) {
    var text = sample.text();
    for (int edits = 1 + random.nextInt(5); edits > 0; edits--) {
      text = edit(text, pick(sample.vocabulary()));
    }
    // Only what could have been read from UTF-8.
    return new String(text.substring(0, Math.min(LIMIT, text.length())).getBytes(UTF_8), UTF_8);
  }

  private String edit(String text, String line) {
    int at = random.nextInt(text.length() + 1);
    int end = Math.min(text.length(), at + 1 + random.nextInt(1 + random.nextInt(30)));
    int lineStart = text.lastIndexOf('\n', at - 1) + 1;
    int lineEnd = (text + "\n").indexOf('\n', at);
    var value = VALUE.matcher(text);
    if (random.nextInt(100) == 0) {
      var unit =
          random.nextBoolean()
              ? text.substring(at, end)
              : pick(MARKS) + pick(List.of("", " ", "a"));
      return splice(text, at, at, unit.repeat(LIMIT / 2 / Math.max(1, unit.length())));
    }
    return switch (random.nextInt(10)) {
      case 0 -> splice(text, at, end, "");
      case 1 -> splice(text, at, at, pick(MARKS));
      case 2 -> splice(text, at, at, text.substring(at, end).repeat(1 + random.nextInt(40)));
      case 3 ->
          splice(
              text,
              at,
              random.nextBoolean() ? end : at,
              line.substring(random.nextInt(line.length() + 1)));
      case 4 -> splice(text, lineStart, lineStart, line + "\n");
      case 5 -> splice(text, lineStart, lineEnd, random.nextBoolean() ? line : "");
      case 6 -> splice(text, at, random.nextInt(4) == 0 ? text.length() : lineEnd, "");
      default ->
          value.find(text.lastIndexOf(pick(List.of(":", "=", " ")), at) + 1)
              ? splice(text, value.start(), value.end(), pick(VALUES))
              : text + line;
    };
  }

  private static String splice(String text, int from, int to, String replacement) {
    return text.substring(0, from) + replacement + text.substring(to);
  }
}
