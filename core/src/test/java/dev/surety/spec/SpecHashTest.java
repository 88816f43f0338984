package dev.surety.spec;

import static dev.surety.spec.Samples.HASH;
import static dev.surety.spec.Samples.SPEC;
import static dev.surety.spec.Samples.edited;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SpecHashTest {
  private final Random random = new Random(6);

  @Test
  void itIgnoresHowTheFileWasSavedAndAllBelowTheReviewsHeading() {
    for (int round = 0; round < 200; round++) {
      var below = pick("", "## Reviews\n", "\n## reviews:\n", "\nReviews\n---\n");
      var text =
          SPEC
              + (below.isEmpty()
                  ? ""
                  : below + pick("", "| a | b |\n", "Prose.\n```\n", "\n## Reviews\n"));
      var lineEnd = pick("\n", "\r\n", "\r");
      var saved =
          pick("", "\uFEFF")
              + pick("", lineEnd)
              + text.lines()
                  .map(line -> line + pick("", " ", "  ", "\t"))
                  .collect(Collectors.joining(lineEnd))
              + lineEnd.repeat(random.nextInt(3));

      assertThat(Spec.parse(saved).hash()).as(saved).isEqualTo(HASH);
    }
  }

  @Test
  void itIgnoresHowAnAccentIsEncoded() {
    assertThat(edited("drift", "cafe\u0301").hash()).isEqualTo(edited("drift", "café").hash());
  }

  @Test
  void anyOtherChangeGivesAnotherHashWhichThePacketKeeps() {
    for (int round = 0; round < 300; round++) {
      int at = random.nextInt(SPEC.length() - 1);
      var changed =
          SPEC.substring(0, at)
              + pick("Z", "é", "`", "<!--", "\n```\n", "\uFEFF!", "\n## Reviews\n")
              + SPEC.substring(at + random.nextInt(2));
      var spec = Spec.parse(changed);

      assertThat(spec.hash())
          .as(changed)
          .isNotEqualTo(HASH)
          .isEqualTo(Spec.parse(spec.text()).hash());
    }
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
