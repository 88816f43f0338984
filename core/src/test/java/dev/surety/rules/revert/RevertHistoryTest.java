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

/// What needs more of git than files and a line of commits.
class RevertHistoryTest {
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
  void aRootCommitIsNeverRecentWork(@TempDir Path another) {
    files = new TestRepository(another).write("store.py", STORE + NEW_WORK);
    files.commit("Start");
    files.write("store.py", STORE);
    assertThat(judge("Tidy.")).isEmpty();
  }

  @Test
  void ofSeveralMergedCommitsNamesTheOneThatWroteTheLines() {
    files.git("switch", "--quiet", "-c", "durable");
    var durable = makeDurable(30);
    files.write("other.py", "A = 2\n").commit("Count to two", Duration.ofDays(29));
    files.git("switch", "--quiet", "main");
    files.git("merge", "--quiet", "--no-ff", "-m", "Merge durable (#7)", "durable");
    files.write("store.py", STORE + NEW_WORK);

    assertThat(judge("Added count(). Reverts a part of #7."))
        .singleElement()
        .matches(finding -> finding.declared() && finding.subject().equals(durable))
        .matches(finding -> finding.message().contains("merged "));
  }

  @Test
  void saysWhenAShallowCloneHidesRecentWork(@TempDir Path another) {
    makeDurable(4);
    var clone = new TestRepository(another);
    clone.git("fetch", "--quiet", "--depth=1", files.root().toUri().toString(), "main");
    clone.git("reset", "--quiet", "--hard", "FETCH_HEAD");
    files = clone.write("store.py", STORE);

    assertThat(judge("Tidy.")).extracting(Finding::rule).containsExactly("shallow-history");
  }
}
