package dev.surety.spec;

import static dev.surety.spec.Samples.HASH;
import static dev.surety.spec.Samples.SPEC;
import static dev.surety.spec.Samples.edited;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.config.Config;
import dev.surety.git.Commit;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Clone;
import dev.surety.ledger.Refusal;
import dev.surety.ledger.Signers;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewsTest {
  private static final String PATH = "specs/reset.md";
  private static final String ADVERSARIAL = "adversarial";
  private static final String ACCEPTANCE = "acceptance";
  private static final Actor RED = Actor.human("red");
  private static final Actor BLUE = Actor.human("blue");

  @TempDir Path folder;
  private Clone clone;
  private Signers signers;
  private Spec spec = Spec.parse(SPEC);

  @BeforeEach
  void open() {
    clone = Clone.in(folder);
    signers = Signers.of(clone.repository().emptyTree(), Config.DEFAULTS);
  }

  @AfterEach
  void close() {
    clone.close();
  }

  @Test
  void eachRoleNeedsAnAccept() {
    assertThat(lacks())
        .containsExactly("The adversarial review is missing", "The acceptance review is missing");
    record(ADVERSARIAL, "accept", RED, "");
    assertThat(reviews().lacks())
        .singleElement()
        .extracting(Reviews.Lack::remedy)
        .asString()
        .startsWith("surety spec review specs/reset.md --role acceptance");

    record(ACCEPTANCE, "accept", Actor.agent("blue"), "opus");

    assertThat(lacks()).isEmpty();
    assertThat(reviews().selfAttested()).containsExactly("adversarial review by human:red");
  }

  @Test
  void oneChangedWordMakesBothStale() {
    record(ADVERSARIAL, "block", RED, "");
    acceptBoth();

    spec = edited("drift", "skew");

    assertThat(lacks())
        .containsExactly(
            "The adversarial review is stale: the spec has changed since",
            "The acceptance review is stale: the spec has changed since");
    assertThat(reviews().entries())
        .extracting(entry -> entry.review().verdict() + " " + entry.state())
        .containsExactly("accept stale", "accept stale");
    assertThat(new Reviews(clone.ledger(), signers, spec, "other.md").entries()).isEmpty();
    record(ADVERSARIAL, "accept", BLUE, "");
    assertThat(lacks()).singleElement().asString().startsWith("The acceptance review is stale");
  }

  @Test
  void aLaterBlockSupersedesAnAcceptAndALaterAcceptTheBlock() {
    acceptBoth();

    record(ACCEPTANCE, "block", Actor.human("green"), "");

    assertThat(lacks()).containsExactly("The acceptance review by human:green blocks the spec");
    assertThat(reviews().entries())
        .extracting(Reviews.Entry::state)
        .containsExactly("current", "superseded", "current");
    record(ACCEPTANCE, "accept", BLUE, "");
    assertThat(lacks()).isEmpty();
  }

  @Test
  void theAuthorCannotReview() {
    assertThatThrownBy(() -> reviews().admit(ADVERSARIAL, Actor.agent("ADA"), ""))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("is the spec's author");

    record(ADVERSARIAL, "accept", Actor.human("ada"), "");
    record(ACCEPTANCE, "accept", BLUE, "");
    assertThat(lacks())
        .containsExactly("ada is the spec's author, so cannot give its adversarial review");
  }

  @Test
  void theTwoReviewersDiffer() {
    record(ADVERSARIAL, "accept", RED, "");

    reviews().admit(ADVERSARIAL, RED, "");
    assertThatThrownBy(() -> reviews().admit(ACCEPTANCE, Actor.human("Red"), ""))
        .hasMessageContaining("Red gave the adversarial review");
    // As when two clones each took one of the reviews.
    record(ACCEPTANCE, "accept", RED, "");
    assertThat(lacks()).hasSize(2).allMatch(lack -> lack.startsWith("red gave the "));
  }

  @Test
  void theTwoModelFamiliesDiffer() {
    record(ADVERSARIAL, "accept", Actor.model("claude-opus-4"), "opus");

    reviews().admit(ACCEPTANCE, Actor.model("gpt-5"), "gpt");
    assertThatThrownBy(() -> reviews().admit(ACCEPTANCE, Actor.model("claude-opus-5"), "opus"))
        .hasMessageContaining("The model family opus gave the adversarial review");
  }

  @Test
  void withSignersAnUnsignedReviewNeitherAcceptsNorBlocks() {
    record(ADVERSARIAL, "accept", Actor.model("gpt-5"), "gpt");
    record(ADVERSARIAL, "block", RED, "");
    record(ACCEPTANCE, "accept", BLUE, "");

    signers =
        Signers.of(
            clone
                .repository()
                .tree(
                    clone
                        .git()
                        .write(".surety/allowed_signers", "\n")
                        .commit("Require signatures")),
            Config.DEFAULTS);

    assertThat(reviews().entries())
        .extracting(Reviews.Entry::state)
        .containsExactly("current", "not counted", "not counted");
    assertThat(reviews().lacks())
        .singleElement()
        .satisfies(lack -> {
          assertThat(lack.message())
              .isEqualTo("The acceptance review is not signed by an allowed signer");
          assertThat(lack.remedy()).endsWith("--key FILE");
        });
  }

  @Test
  void theTableShowsTheLedgerAndKeepsTheHash() {
    record(ADVERSARIAL, "accept", Actor.human("a|b\n## <c>"), "");

    var written = ReviewTable.rewrite(SPEC, reviews());

    assertThat(written)
        .startsWith(SPEC + "\n## Reviews\n")
        .endsWith(
            "---|\n| adversarial | accept | human:a\\|b ## \\<c\\> | self-attested | meeting | "
                + Commit.abbreviate(HASH)
                + " | current |\n");
    assertThat(Spec.parse(written).linted(PATH).hash()).isEqualTo(HASH);
    assertThat(ReviewTable.rewrite(written + "| acceptance | accept | human:blue |\n", reviews()))
        .isEqualTo(written);
  }

  @Test
  void rewritingTheTableKeepsWhatPeopleWroteAndTheirLineEnds() {
    var prose = "Ask legal too.\n\n---\n\n| Question | Answer |\n|---|---|\n| Why? | Fraud |\n";
    var saved =
        (SPEC + "\nReviews\n-------\n\n" + prose + "\n| Role | Verdict |\n|---|---|\n")
            .replace("\n", "\r\n");

    var written = ReviewTable.rewrite(saved, reviews());

    assertThat(written)
        .isEqualTo((ReviewTable.rewrite(SPEC, reviews()) + "\n" + prose).replace("\n", "\r\n"));
    assertThat(ReviewTable.rewrite(written, reviews())).isEqualTo(written);
  }

  private void acceptBoth() {
    record(ADVERSARIAL, "accept", RED, "");
    record(ACCEPTANCE, "accept", BLUE, "");
  }

  private void record(String role, String verdict, Actor reviewer, String family) {
    clone
        .ledger()
        .append(
            Review.KIND,
            spec.hash(),
            reviewer,
            new Review(role, verdict, PATH, spec.hash(), family, "meeting", ""));
  }

  private Reviews reviews() {
    return new Reviews(clone.ledger(), signers, spec, PATH);
  }

  private List<String> lacks() {
    return reviews().lacks().stream().map(Reviews.Lack::message).toList();
  }
}
