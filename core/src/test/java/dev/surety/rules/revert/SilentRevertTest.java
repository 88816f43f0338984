package dev.surety.rules.revert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.rules.CaseBook;
import dev.surety.rules.Draft;
import dev.surety.rules.Family;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SilentRevertTest {
  private static final String OPEN = "db = connect()\n";
  private static final String SYNC = "db.execute('PRAGMA synchronous=FULL')\n";
  private static final String FLUSH = "db.flush(every_write)\n";

  @TestFactory
  Stream<DynamicTest> tellsUndoneWorkFromWorkThatMovedOn() {
    return CaseBook.tests(SilentRevertTest.class, Family.REVERT, "undoing");
  }

  @TestFactory
  Stream<DynamicTest> readsHowFarTheClaimOwnsUp() {
    return CaseBook.tests(SilentRevertTest.class, Family.REVERT, "admissions");
  }

  private static Draft durable(int hoursAgo) {
    return Draft.of(Map.of("store.py", OPEN))
        .append("store.py", SYNC + FLUSH)
        .commit("Survive power loss", Duration.ofHours(hoursAgo));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          1,  dev,   false, That was too slow.,       note:silent-revert
          12, dev,   false, That was too slow.,       note:silent-revert
          13, dev,   false, That was too slow.,       silent-revert
          1,  other, false, That was too slow.,       silent-revert
          1,  dev,   true,  Count the rows.,          silent-revert
          1,  dev,   true,  Count rows and say when there was a loss., note:silent-revert
          """)
  void anAuthorMayTouchUpTheirOwnCommitWithinHours(
      int hours, String author, boolean withOtherWork, String claim, String label) {
    var draft = durable(hours).by(author + "@example.org").write("store.py", OPEN + SYNC);
    if (withOtherWork) {
      draft.write("count.py", "rows = tally(table)\n");
    }

    assertThat(CaseBook.label(draft.judge(claim, Family.REVERT))).isEqualTo(label);
  }

  @Test
  void takingBackAllOfItIsNoTouchUp() {
    var draft = durable(1).write("store.py", OPEN);

    assertThat(CaseBook.label(draft.judge("That was too slow.", Family.REVERT)))
        .isEqualTo("silent-revert");
  }

  @Test
  void takingBackOneOfItsFilesIsATouchUpUnlessOtherWorkHidesIt() {
    var draft =
        Draft.of(Map.of("store.py", OPEN, "log.py", OPEN))
            .append("store.py", SYNC)
            .append("log.py", FLUSH)
            .commit("Survive power loss", Duration.ofHours(1))
            .write("store.py", OPEN);

    assertThat(CaseBook.label(draft.judge("That was too slow.", Family.REVERT)))
        .isEqualTo("note:silent-revert");
    draft.write("count.py", "rows = tally(table)\n");
    assertThat(
            CaseBook.label(draft.judge("Count rows and say when there was a loss.", Family.REVERT)))
        .isEqualTo("silent-revert");
  }

  @Test
  void aBinaryFileThatIsAsItWasIsUndone() {
    var draft =
        Draft.of(Map.of("logo.png", "\0old"))
            .write("logo.png", "\0new")
            .commit("Redraw", Duration.ofDays(2))
            .write("logo.png", "\0old");

    assertThat(draft.judge("Tidy up", Family.REVERT))
        .singleElement()
        .matches(finding -> finding.blocks() && finding.evidence().startsWith("- content "));
  }

  @Test
  void aLongLockFileIsNotTraced() {
    var pins = "left-pad 1\n".repeat(4_000);
    var draft =
        Draft.of(Map.of("yarn.lock", pins + "lodash 4\n"))
            .replace("yarn.lock", "lodash 4", "lodash 5")
            .commit("Refresh", Duration.ofDays(2))
            .replace("yarn.lock", "lodash 5", "lodash 4");

    assertThat(draft.judge("Tidy up", Family.REVERT)).isEmpty();
  }

  @Test
  void theCommitsIdDeclaresIt() {
    var draft = durable(96).write("store.py", OPEN).write("count.py", "rows = tally(table)\n");
    var id = draft.head().shortId();

    assertThat(draft.judge("Count rows, and revert " + id, Family.REVERT))
        .singleElement()
        .matches(finding -> finding.declared() && finding.message().contains(id))
        .matches(finding -> finding.subject().equals(draft.head().id()));
    assertThat(CaseBook.label(draft.judge("Count rows, and drop " + id, Family.REVERT)))
        .isEqualTo("declared:silent-revert");
  }
}
