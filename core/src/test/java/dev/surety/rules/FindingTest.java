package dev.surety.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FindingTest {
  private static final Finding FINDING = new OutOfScope().block("Wrong.");

  @Test
  void quotesAnEditWithoutItsIndentAndBlankLines() {
    assertThat(FINDING.quoting(List.of("  a", "", "    b"), List.of("  c")).evidence())
        .isEqualTo("- a\n-   b\n+ c");
  }

  @Test
  void saysHowMuchOfALongQuoteIsLeftOut() {
    assertThat(
            FINDING.quoting(Collections.nCopies(8, "a"), Collections.nCopies(10, "b")).evidence())
        .isEqualTo("- a\n".repeat(8) + "+ b\n".repeat(8) + "+ [2 more lines]");
    assertThat(FINDING.quoting("a\n".repeat(19)).evidence()).isEqualTo("a\n".repeat(19).strip());
    assertThat(FINDING.quoting("a\n".repeat(20)).evidence())
        .isEqualTo("a\n".repeat(18) + "[2 more lines]");
  }

  @Test
  void cutsLongLinesBetweenCharacters() {
    assertThat(FINDING.quoting("🙂".repeat(200)).evidence()).isEqualTo("🙂".repeat(200));
    assertThat(FINDING.quoting("🙂".repeat(201)).evidence()).isEqualTo("🙂".repeat(199) + "…");
  }

  @Test
  void blocksAreReadFirstAndLinesInTheirOrder() {
    var ordered =
        List.of(
            FINDING,
            FINDING.at("a", 9),
            FINDING.at("a", 10),
            FINDING.at("b"),
            new OutOfScope().note("Odd.").at("a"));

    assertThat(ordered.reversed().stream().sorted(Finding.READING_ORDER))
        .containsExactlyElementsOf(ordered);
  }

  @Test
  void noTextOfItHoldsASecret() {
    var url = "amqp://me:" + "s3same@host";

    assertThat(FINDING.withMessage(url).quoting(url).clearedBy(url).about(url))
        .extracting(Finding::message, Finding::evidence, Finding::remedy, Finding::subject)
        .containsOnly("amqp://me:[redacted]@host");
  }
}
