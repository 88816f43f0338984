package dev.surety.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          src/**          | src/a/b.py     | true
          src             | src/a/b.py     | true
          ./src/          | src/b.py       | true
          src/*.py        | src/a/b.py     | false
          src/**/*.py     | src/b.py       | true
          *.md            | docs/a.md      | true
          **/*.{js,ts}    | a.ts           | true
          /a.py           | src/a.py       | false
          src/shop        | src/shopping/a | false
          .               | any/thing      | true
          x?y             | x🍵y           | true
          {a/**/b,c}/d    | a/x/b/d        | true
          """)
  void matchesAsGitIgnoreDoes(String pattern, String path, boolean matches) {
    assertThat(new Glob(pattern).matches(path)).isEqualTo(matches);
  }

  @Test
  void agreesWithTheJdksGlobs() {
    var random = new Random(6);
    var steps =
        List.of("a", "b", "/a", "?", "a*", "b**a", "/**/b", "[a-b]", "[!a]", "{a,b*,}", "\\*");
    var letters = List.of("a", "a", "b", "/a", "/b", "*");
    for (int round = 0; round < 5000; round++) {
      var pattern = "a" + pick(steps, random.nextInt(4), random);
      var path = "a" + pick(letters, random.nextInt(6), random);
      var same =
          FileSystems.getDefault()
              .getPathMatcher("glob:" + pattern.replace("**/", "{,**/}") + "{,/**}");

      assertThat(new Glob("/" + pattern).matches(path))
          .as("%s on %s", pattern, path)
          .isEqualTo(same.matches(Path.of(path)));
    }
  }

  @Test
  void manyStarsDoNotHang() {
    assertThat(
            new Glob("**/".repeat(30) + "*a".repeat(30) + "b")
                .matches("a/".repeat(50) + "a".repeat(100)))
        .isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"[a", "[]", "{a,b", "{a,{b}}", "a\\"})
  void aBrokenPatternIsRefused(String pattern) {
    assertThatThrownBy(() -> new Glob(pattern)).isInstanceOf(UserError.class);
  }

  private static String pick(List<String> parts, int count, Random random) {
    return random.ints(count, 0, parts.size()).mapToObj(parts::get).collect(Collectors.joining());
  }
}
