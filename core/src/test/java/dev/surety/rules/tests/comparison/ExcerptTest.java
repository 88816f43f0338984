package dev.surety.rules.tests.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExcerptTest {
  private static final String PLAIN = "def test_N():\n    assert f(N)\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        PLAIN,
        "# Why.\n@rows(\n    1,\n)\ndef test_N(\n    a,\n):\n    x = 1\n\n    assert f(N)\n",
        "it('a', () => {\n  f(N, `a`);\n});\n",
        "  it 'a' do\n    f(N)\n  end\n",
        "  @Test\n  void a() {\n    f(N);\n  }\n"
      })
  void leavesOutTheInsideOfARunOfTests(String test) {
    var untouched = new ArrayList<String>();

    assertThat(Excerpt.thin(lines(test, 0, 1, 2, 3, 4), untouched)).isEqualTo(lines(test, 0, 3, 4));
    assertThat(String.join("\n", untouched))
        .contains("f(0", "f(1", "f(2", "f(3")
        .doesNotContain("f(4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "def helper_N():\n    assert f(N)\n",
        "@fixture\ndef a_N():\n    f(N)\n",
        PLAIN + "X = N\n",
        "def test_N():\n    a = \"\"\"\n",
        "/* N\nit('a', () => {\n});\n",
        "@Test\nvoid a() {\n}\nvoid helper() {\n}\n",
        "# N\n"
      })
  void keepsWhatIsNotPlainlyATest(String text) {
    var untouched = new ArrayList<String>();

    assertThat(Excerpt.thin(lines(text, 0, 1, 2, 3, 4), untouched))
        .isEqualTo(lines(text, 0, 1, 2, 3, 4));
    assertThat(untouched).isEmpty();
  }

  private static List<String> lines(String test, int... numbers) {
    return IntStream.of(numbers)
        .mapToObj(n -> "\n" + test.replace("N", "" + n))
        .flatMap(String::lines)
        .toList();
  }
}
