package dev.surety.verify.opinion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.forge.Suggestion;
import dev.surety.git.Hunk;
import dev.surety.git.Tree;
import dev.surety.ledger.Clone;
import dev.surety.trial.grade.SuggestedDiffs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Seeded edits to many files, written as diffs and suggestions and read back.
class DiffPropertyTest {
  private static final int FILES = 25;

  @TempDir Path folder;
  private final Random random = new Random(6);
  private Clone clone;
  private String base;
  private Tree before;
  private Tree after;

  @BeforeEach
  void editFiles() {
    clone = Clone.in(folder);
    for (int file = 0; file < FILES; file++) {
      clone
          .git()
          .write(
              "f" + file,
              IntStream.range(0, 1 + random.nextInt(30))
                  .mapToObj(line -> (line % 5 == 4 ? "-- old " : "old ") + line + "\n")
                  .collect(Collectors.joining()));
    }
    base = clone.git().commit("Before");
    for (int file = 0; file < FILES; file++) {
      var lines = new ArrayList<>(Hunk.lines(clone.git().read("f" + file)));
      for (int edit = random.nextInt(4); edit >= 0; edit--) {
        int at = random.nextInt(lines.size() + 1);
        lines.subList(at, Math.min(lines.size(), at + random.nextInt(3))).clear();
        if (lines.isEmpty() || random.nextBoolean()) {
          lines.add(at, "new " + edit);
        }
      }
      clone.git().write("f" + file, String.join("\n", lines) + "\n");
    }
    before = clone.repository().tree(base);
    after = clone.repository().tree(clone.git().commit("After"));
  }

  @AfterEach
  void close() {
    clone.close();
  }

  @Test
  void ourDiffAndGitsBothGiveTheNewTree() {
    var ours = DiffText.parts(clone.repository().diff(before, after), 1 << 20).getFirst();

    assertThat(List.of(ours, clone.repository().patch(before, after)))
        .allSatisfy(diff -> assertThat(before.patched(diff).map(Tree::id)).contains(after.id()));
  }

  @Test
  void aSuggestedDiffThatGitRefusesIsFollowedByItsLines() {
    var sloppy =
        clone
            .repository()
            .patch(before, after)
            .replaceAll("(?m)^@@.*", "@@ ... @@\n misremembered")
            .replace("\n", "\r\n");

    assertThat(before.patched(sloppy)).isEmpty();
    assertThat(SuggestedDiffs.applied(before, sloppy).map(Tree::id)).contains(after.id());
  }

  @Test
  void aPathOfAnyDepthNamesNoFile() {
    assertThat(before.has("a/".repeat(100_000) + "f0")).isFalse();
  }

  @Test
  void aForgeSuggestionReplacesExactlyItsLinesAndFitsNoOthers() {
    for (int file = 0; file < 10; file++) {
      var path = "f" + file;
      var lines = new ArrayList<>(Hunk.lines(before.text(path).orElseThrow()));
      int from = 1 + random.nextInt(lines.size());
      int to = from + random.nextInt(lines.size() - from + 1);
      var replacement = "new\n".repeat(random.nextInt(3));

      var applied =
          new Suggestion("bo", "", base, path, from, to, replacement, "")
              .applied(clone.repository());

      assertThat(
              new Suggestion("bo", "", base, path, from, lines.size() + 1, replacement, "")
                  .applied(clone.repository()))
          .isEmpty();
      lines.subList(from - 1, to).clear();
      lines.addAll(from - 1, Hunk.lines(replacement));
      assertThat(applied.flatMap(tree -> tree.text(path)).map(Hunk::lines)).contains(lines);
    }
  }
}
