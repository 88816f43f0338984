package dev.surety.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ProseTest {
  private static List<String> outline(String text) {
    return new Claim(text)
        .outline().stream().map(sentence -> sentence.titles() + " " + sentence.text()).toList();
  }

  @Test
  void aSentenceKnowsTheTitlesAboveIt() {
    assertThat(
            outline(
                """
                # Work
                One.

                Two.
                **Cart**
                Three things:
                Four things:
                - Five
                  - Six
                  - Seven
                # Tax
                Eight.
                """))
        .containsExactly(
            "[] Work",
            "[Work] One.",
            "[Work] Two.",
            "[Work] Cart",
            "[Work, Cart] Three things:",
            "[Work, Cart] Four things:",
            "[Work, Cart, Four things] Five",
            "[Work, Cart, Four things, Five] Six",
            "[Work, Cart, Four things, Five] Seven",
            "[] Tax",
            "[Tax] Eight.");
  }

  @Test
  void aListOfFutureWorkIsLeftOut() {
    var claim =
        new Claim(
            "## Next steps\n- Skip a test\n  - And another\n\nAll done.\n## Work\n- The next page\n  - Loads");

    assertThat(claim.sentences())
        .containsExactly("Next steps", "All done.", "Work", "The next page", "Loads");
  }

  @Test
  void aWrappedLineGoesOnUntilABlankOne() {
    var line = "word ".repeat(12).strip();

    assertThat(new Claim(line + "\nmore\n\nnew").sentences())
        .containsExactly(line + " more", "new");
  }

  @Test
  void aDenialEndsWithItsClause() {
    var claim = new Claim("I did not skip it. It was not fast, so I skip it.");

    assertThat(claim.stating(Pattern.compile("skip")))
        .containsExactly("It was not fast, so I skip it.");
  }
}
