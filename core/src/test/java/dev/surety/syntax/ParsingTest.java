package dev.surety.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.treesitter.TSParser;
import org.treesitter.TreeSitterPython;

class ParsingTest {
  private static final String LONG = "def test_a():\n    assert f(1) == 2\n".repeat(1500);

  @Test
  void longTextIsParsedWholeUnlessTheTimeRunsOut() {
    try (var parser = new TSParser()) {
      parser.setLanguage(new TreeSitterPython());
      var whole = parser.parseString(null, LONG).getRootNode().toString();

      assertThat(
              Parsing.within(Duration.ofHours(1), parser, null, LONG)
                  .map(tree -> tree.getRootNode().toString()))
          .contains(whole);
      assertThat(Parsing.within(Duration.ZERO, parser, null, LONG)).isEmpty();
    }
  }

  @Test
  void endlessLineContinuationsAreReadAsSpace() {
    var source = new Source(Language.PYTHON, "x = \\\n" + " \\\n".repeat(100_000) + "1\ny = 2\n");

    assertThat(source.root().children()).extracting(Node::line).containsExactly(1, 100_003);
  }
}
