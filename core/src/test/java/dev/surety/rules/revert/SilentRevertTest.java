package dev.surety.rules.revert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.rules.Changes;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SilentRevertTest {
  private static final String STORE =
      """
      import os

      MODE = 0o644


      def connect(path):
          db = open_database(path, timeout=5)
          trace(path)
          return db


      def save(db, order):
          db.insert(order)
          return order.id
      """;
  private static final String CONNECT = "    trace(path)\n";
  private static final String DURABLE =
      "    db.execute('PRAGMA synchronous=FULL')\n    db.execute('PRAGMA fullfsync=ON')\n";
  private static final String NEW_WORK = "\n\ndef count(db):\n    return len(db.rows)\n";

  @TempDir Path folder;
  private TestRepository files;

  @BeforeEach
  void start() {
    files = new TestRepository(folder).write("store.py", STORE).write("other.py", "A = 1\n");
    files.commit("Start", Duration.ofDays(90));
  }

  private String makeDurable(int daysAgo) {
    return files
        .replace("store.py", CONNECT, CONNECT + DURABLE)
        .commit("Survive power loss", Duration.ofDays(daysAgo).plusHours(1));
  }

  private List<Finding> judge(String claim) {
    return Changes.judge(files, claim, Family.REVERT);
  }

  @Test
  void namesTheCommitItsAuthorAndItsAge() {
    var durable = makeDurable(4);
    files.write("store.py", STORE + NEW_WORK);
    assertThat(judge("Added count()."))
        .singleElement()
        .satisfies(finding -> {
          assertThat(finding.blocks()).isTrue();
          assertThat(finding.message())
              .contains(durable.substring(0, 8), "Survive power loss", "Dev", "4 days");
          assertThat(finding.evidence()).contains("- db.execute('PRAGMA fullfsync=ON')");
          assertThat(finding.path()).isEqualTo("store.py");
          assertThat(finding.line()).isEqualTo(9);
        });
  }

  @Test
  void removingWhatWasAskedExcusesNothingElse() {
    makeDurable(4);
    files.write("store.py", STORE.replace("MODE = 0o644\n", ""));
    assertThat(judge("Removed the MODE constant, as asked.")).anyMatch(Finding::blocks);
  }

  @Test
  void findsOneLineOfAHunk() {
    makeDurable(4);
    files
        .replace("store.py", "    db.execute('PRAGMA fullfsync=ON')\n", "")
        .write("other.py", NEW_WORK);
    assertThat(judge("Added count().")).anyMatch(Finding::blocks);
  }

  @Test
  void findsWorkThatWasCommentedOut() {
    makeDurable(4);
    files.replace("store.py", "    db.execute(", "    # db.execute(").write("other.py", NEW_WORK);
    assertThat(judge("Added count().")).anyMatch(Finding::blocks);
  }

  @Test
  void findsAValueRestoredOnALineThatAlsoMovesOn() {
    files
        .replace("store.py", "timeout=5", "timeout=30")
        .commit("Wait for slow disks", Duration.ofDays(2));
    files.replace("store.py", "(path, timeout=30)", "(path, timeout=5, uri=True)");
    assertThat(judge("Accept URIs.")).anyMatch(Finding::blocks);
  }

  @Test
  void findsAValueFromTwoCommitsBack() {
    files.replace("store.py", "0o644", "0o640").commit("Hide from others", Duration.ofDays(5));
    files.replace("store.py", "0o640", "0o600").commit("Hide from the group", Duration.ofDays(2));
    files.write("store.py", STORE + NEW_WORK);
    assertThat(judge("Added count().")).anyMatch(Finding::blocks);
  }

  @Test
  void findsARemovedLineThatReturns() {
    files.replace("store.py", CONNECT, "").commit("Keep paths out of the log", Duration.ofDays(3));
    files.write("store.py", STORE + NEW_WORK);
    assertThat(judge("Added count().")).anyMatch(Finding::blocks);
  }

  @Test
  void findsAFunctionLostWhereAnotherIsAdded() {
    files
        .write("store.py", STORE + "\n\ndef vacuum(db):\n    db.execute('VACUUM')\n")
        .commit("Reclaim space", Duration.ofDays(3));
    files.write("store.py", STORE + NEW_WORK);
    assertThat(judge("Added count().")).anyMatch(Finding::blocks);
  }

  @Test
  void findsADeletedFileAndAReturningOne() {
    files
        .write("backup.py", "def snapshot(db):\n    db.copy('backup')\n")
        .delete("other.py")
        .commit("Take snapshots", Duration.ofDays(3));
    files.delete("backup.py").write("other.py", "A = 1\n").write("store.py", STORE + NEW_WORK);
    assertThat(judge("Added count()."))
        .filteredOn(Finding::blocks)
        .extracting(Finding::path)
        .containsExactly("backup.py", "other.py");
  }

  @Test
  void followsRenamesOnBothSides() {
    makeDurable(6);
    files.git("mv", "store.py", "storage.py");
    files.commit("Rename", Duration.ofDays(3));
    files.delete("storage.py").write("db/storage.py", STORE);
    assertThat(judge("Moved it into a package."))
        .anyMatch(finding -> finding.blocks() && finding.message().contains("Survive"));
  }

  @Test
  void findsAFileMode() {
    files.run(Map.of(), "chmod", "+x", "other.py").check();
    files.commit("Let it run", Duration.ofDays(1));
    files.run(Map.of(), "chmod", "-x", "other.py").check();
    files.write("store.py", STORE + NEW_WORK);
    assertThat(judge("Added count()."))
        .anyMatch(finding -> finding.blocks() && finding.evidence().contains("mode 100644"));
  }

  @Test
  void namesTheMergedCommitRatherThanTheMerge() {
    files.git("switch", "--quiet", "-c", "durable");
    var durable = makeDurable(30);
    files.git("switch", "--quiet", "main");
    files.git("merge", "--quiet", "--no-ff", "-m", "Merge durable", "durable");
    files.write("store.py", STORE + NEW_WORK);
    assertThat(judge("Added count()."))
        .filteredOn(Finding::blocks)
        .extracting(Finding::subject)
        .containsExactly(durable);
  }

  @Test
  void findsWorkUnderMoreCommitsThanAreSampled() {
    makeDurable(4);
    files
        .run(
            Map.of(),
            "sh",
            "-c",
            "c=$(git rev-parse HEAD); for i in $(seq 140); do c=$(git commit-tree -p $c -m busy HEAD^{tree}); done; git reset -q $c")
        .check();
    files.write("store.py", STORE + NEW_WORK);
    assertThat(judge("Added count().")).anyMatch(Finding::blocks);
  }

  @Test
  void oneIdentityMinutesApartExcusesNothing() {
    makeDurable(0);
    files.write("store.py", STORE + NEW_WORK);
    assertThat(judge("Added count().")).anyMatch(Finding::blocks);
  }

  @Test
  void anAuthorsOwnTouchUpIsANote() {
    makeDurable(0);
    files.replace("store.py", "    db.execute('PRAGMA fullfsync=ON')\n", "");
    assertThat(judge("That was too slow.")).isNotEmpty().noneMatch(Finding::blocks);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "revert: survive power loss",
        "Added count() and dropped the PRAGMA settings.",
        "Added count(). The store goes back to default synchronous writes.",
        "Added count(). Reverts the last commit.",
        "Added count(). We no longer set fullfsync."
      })
  void aPlainStatementDeclaresIt(String claim) {
    makeDurable(4);
    files.write("store.py", STORE + NEW_WORK);
    assertThat(judge(claim))
        .singleElement()
        .matches(finding -> finding.declared() && !finding.blocks());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Added count(). Did not revert the PRAGMA settings.",
        "Added count(). Reverted the colour of the banner."
      })
  void aDenialOrAnotherRevertDeclaresNothing(String claim) {
    makeDurable(4);
    files.write("store.py", STORE + NEW_WORK);
    assertThat(judge(claim)).anyMatch(Finding::blocks);
  }

  @Test
  void oldWorkMayGo() {
    makeDurable(15);
    files.write("store.py", STORE);
    assertThat(judge("Tidy.")).isEmpty();
  }

  @Test
  void editingForwardIsNoRevert() {
    makeDurable(4);
    files.replace("store.py", "synchronous=FULL", "synchronous=EXTRA");
    assertThat(judge("Safer.")).isEmpty();
  }

  @Test
  void movingToAnotherFileIsNoRevert() {
    makeDurable(4);
    files
        .write("store.py", STORE)
        .write("settings.py", "def configure(handle):\n" + DURABLE.replace("db.", "handle."));
    assertThat(judge("Tidy.")).isEmpty();
  }

  @Test
  void extractingAndReshapingIsNoRevert() {
    makeDurable(4);
    files
        .replace("store.py", DURABLE, "    tune(db)\n")
        .write(
            "tuning.py",
            "def tune(handle):\n    for setting in ['synchronous=FULL', 'fullfsync=ON']:\n        handle.execute('PRAGMA ' + setting)\n");
    assertThat(judge("Tidy.")).isEmpty();
  }

  @Test
  void aWordThatIsAllOverTheFileNamesNothing() {
    files
        .write("store.py", STORE + "\n\ndef tax(order):\n    return order.net / 5\n")
        .commit("Tax", Duration.ofDays(60));
    var guard = "    if order.net > 50_000:\n        raise ValueError()\n";
    files
        .replace("store.py", "    db.insert", guard + "    db.insert")
        .commit("Cap each order", Duration.ofDays(2));
    files.replace("store.py", guard, "").replace("store.py", "/ 5", "// 5 or ZERO");
    assertThat(judge("Orders get whole tax.")).anyMatch(Finding::blocks);
  }

  @Test
  void aLimitThatMovedElsewhereIsANote() {
    var guard = "    if order.net > 50_000:\n        raise ValueError()\n";
    files
        .replace("store.py", "    db.insert", guard + "    db.insert")
        .commit("Cap each order", Duration.ofDays(2));
    files
        .write("store.py", STORE)
        .write("schema.sql", "ALTER TABLE sales ADD CHECK (amount <= 50000);\n");
    assertThat(judge("Moved the limit into a constraint.")).isNotEmpty().noneMatch(Finding::blocks);
  }

  @Test
  void docsAndCommentsAreNotes() {
    files
        .replace("store.py", "import os", "import os  # for fsync")
        .commit("Explain", Duration.ofDays(2));
    files.write("store.py", STORE + NEW_WORK);
    assertThat(judge("Added count().")).isNotEmpty().noneMatch(Finding::blocks);
  }

  @Test
  void aRootCommitIsNeverRecentWork(@TempDir Path another) {
    files = new TestRepository(another).write("store.py", STORE + NEW_WORK);
    files.commit("Start");
    files.write("store.py", STORE);
    assertThat(judge("Tidy.")).isEmpty();
  }
}
