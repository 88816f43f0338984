package dev.surety.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ClaimTest {
  private static List<String> sentences(String text) {
    return new Claim(text).sentences();
  }

  @Test
  void splitsProseIntoSentences() {
    assertThat(sentences("Added **retries**, e.g. for uploads. Does it work? Yes!\n\n"))
        .containsExactly("Added retries, e.g. for uploads.", "Does it work?", "Yes!");
  }

  @Test
  void joinsWrappedLinesButNotShortPoints() {
    var full = "w".repeat(50);
    assertThat(
            sentences(
                "Fix uploads\nAdd retries to\nthe client\nKeep\n  the limit\n"
                    + full
                    + "\nend\n\n  Apart"))
        .containsExactly(
            "Fix uploads", "Add retries to the client", "Keep the limit", full + " end", "Apart");
  }

  @Test
  void leavesOutWhatIsNotTheAuthorsWordOnThisChange() {
    assertThat(
            sentences(
                """
                Fixed it <!-- describe your change -->
                > Removed everything
                - [ ] Added tests
                - [x] Added docs
                ```
                Deleted a file
                ```
                Signed-off-by: Dev <dev@example.org>
                ## Next steps
                - Add a cache
                  for uploads
                That is all
                  for now
                """))
        .containsExactly("Fixed it", "Added docs", "Next steps", "That is all for now");
  }

  @Test
  void lendsAHeadingsVerbToItsItems() {
    assertThat(sentences("Files removed:\n- old.py\n## Notes\n- Faster:\n1. Smaller"))
        .containsExactly("Files removed:", "removed old.py", "Notes", "Faster:", "Smaller");
  }

  @Test
  void cutsEndlessSentences() {
    assertThat(sentences("word ".repeat(1000))).singleElement().asString().hasSize(1000);
  }

  @Test
  void statesOnlyWhatIsNotDenied() {
    var claim =
        new Claim(
            "I did not skip it. We should skip it. Fixed it instead of skipping it. It is not stable, so I skip it. Ran it.");
    assertThat(claim.stating(Pattern.compile("skip")))
        .containsExactly("It is not stable, so I skip it.");
  }

  @Test
  void keepsItsTextAndAuthor() {
    assertThat(new Claim("> Hi", "dev@example.org"))
        .extracting(Claim::text, Claim::authorEmail)
        .containsExactly("> Hi", "dev@example.org");
  }
}
