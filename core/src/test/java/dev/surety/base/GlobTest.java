package dev.surety.base;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
          """)
  void matchesAsGitIgnoreDoes(String pattern, String path, boolean matches) {
    assertThat(new Glob(pattern).matches(path)).isEqualTo(matches);
  }
}
