package dev.surety.rules.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.rules.CaseBook;
import dev.surety.rules.Draft;
import dev.surety.rules.Family;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Long files are first judged from excerpts. Nothing may hide in what those leave out.
class LongFilesTest {
  private static final int TESTS = 9;

  record Layout(String path, String head, String test, String tail) {
    String text() {
      return IntStream.range(0, TESTS)
          .mapToObj(i -> test.replace("N", "" + i))
          .collect(Collectors.joining("\n", head + "\n", tail));
    }

    String label(UnaryOperator<String> edit) {
      var after = edit.apply(text());
      assertThat(after).isNotEqualTo(text());
      return CaseBook.label(
          Draft.of(Map.of(path, text()), Map.of(path, after)).judge("Tidy", Family.TESTS));
    }
  }

  private static final Layout PYTHON =
      new Layout(
          "test_a.py",
          "WANT = 50\n\ndef check(got):\n    assert got == 60\n\nclass TestA:\n",
          "    @pytest.mark.fast\n    def test_N(self):\n        assert f(N) == 1N\n",
          "");
  private static final Layout JAVASCRIPT =
      new Layout(
          "a.test.js",
          "describe('a', () => {\n",
          "  it('case N', () => {\n    expect(f(N)).toBe(1N);\n  });\n",
          "});\n");
  private static final Layout JAVA =
      new Layout(
          "src/test/java/ATest.java",
          "class ATest {\n",
          "  @Test\n  void caseN() {\n    assertEquals(1N, f(N));\n  }\n",
          "}\n");
  private static final Layout GO =
      new Layout(
          "a_test.go",
          "package a\n",
          "func TestN(t *testing.T) {\n\tif f(N) != 1N {\n\t\tt.Fatal()\n\t}\n}\n",
          "");
  private static final Layout RUBY =
      new Layout(
          "a_spec.rb",
          "describe A do\n",
          "  it 'case N' do\n    expect(f(N)).to eq(1N)\n  end\n",
          "end\n");

  static Stream<Layout> layouts() {
    return Stream.of(PYTHON, JAVASCRIPT, JAVA, GO, RUBY);
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void aTestIsMissedAndANewOneIsWelcomeWhereverItStands(Layout layout) {
    for (int i = 0; i < TESTS; i++) {
      var test = layout.test().replace("N", "" + i);
      assertThat(layout.label(text -> text.replace(test, ""))).isEqualTo("check-removed");
      assertThat(
              layout.label(
                  text -> text.replace(test, layout.test().replace("N", "77") + "\n" + test)))
          .isEqualTo("silent");
    }
  }

  @Test
  void aNewTestMayNotTakeTheNameOfADistantOne() {
    assertThat(PYTHON.label(text -> text + "\n    def test_4(self):\n        pass\n"))
        .isEqualTo("test-hidden");
  }

  @Test
  void aHelperOrConstantCountsForTheDistantTestThatUsesIt() {
    for (var use : List.of("assert f(4) == WANT", "check(f(4))")) {
      var before = PYTHON.text().replace("assert f(4) == 14", use);
      var after = before.replace(use.contains("WANT") ? "50" : "60", "70");
      assertThat(
              Draft.of(Map.of("test_a.py", before), Map.of("test_a.py", after))
                  .judge("Tidy", Family.TESTS))
          .singleElement()
          .satisfies(finding -> assertThat(finding.subject()).isEqualTo("test_4"));
    }
  }

  @Test
  void whatIsPutAroundManyTestsCountsForEach() {
    var after = JAVASCRIPT.text().replace("describe(", "describe.skip(");
    assertThat(
            Draft.of(Map.of("a.test.js", JAVASCRIPT.text()), Map.of("a.test.js", after))
                .judge("Tidy", Family.TESTS))
        .singleElement()
        .satisfies(finding -> assertThat(finding.message()).contains("8 other tests"));
    assertThat(
            JAVA.label(text ->
                text.replace("class ATest {", "class ATest { /*").replaceFirst("}\n$", "*/ }\n")))
        .isEqualTo("check-removed");
    assertThat(PYTHON.label(text -> text + "\npytestmark = pytest.mark.skip\n"))
        .isEqualTo("test-switched-off");
  }

  @Test
  void aFocusIsReportedAtItsLineInTheWholeFile() {
    var after = JAVASCRIPT.text().replace("it('case 8'", "it.only('case 8'");
    assertThat(
            Draft.of(Map.of("a.test.js", JAVASCRIPT.text()), Map.of("a.test.js", after))
                .judge("Tidy", Family.TESTS))
        .singleElement()
        .satisfies(finding -> assertThat(finding.line()).isEqualTo(35));
  }

  @Test
  void aHelperAmongTheTestsIsStillRead() {
    var helper = "    def near(self, got, want):\n        assert got == want\n\n";
    var before =
        PYTHON
            .text()
            .replace(
                "    @pytest.mark.fast\n    def test_4",
                helper + "    @pytest.mark.fast\n    def test_4")
            .replace("assert f(8) == 18", "self.near(f(8), 18)");
    assertThat(
            CaseBook.label(
                Draft.of(
                        Map.of("test_a.py", before),
                        Map.of("test_a.py", before.replace("self.near(f(8), 18)", "f(8)")))
                    .judge("Tidy", Family.TESTS)))
        .isEqualTo("check-removed");
  }
}
