package dev.surety.git;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HunkTest {
  @Test
  void applyingTheHunksGivesTheNewText() {
    var random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      var before = text(random);
      var after =
          random.nextBoolean()
              ? text(random)
              : before.substring(0, before.length() / 2)
                  + text(random)
                  + before.substring(before.length() * 2 / 3);
      var lines = new ArrayList<>(Hunk.lines(before));
      for (var hunk : Hunk.between(before, after)) {
        var replaced = lines.subList(hunk.newStart(), hunk.newStart() + hunk.removed().size());
        assertThat(replaced)
            .isEqualTo(hunk.removed())
            .isEqualTo(Hunk.lines(before).subList(hunk.oldStart(), hunk.oldEnd()));
        replaced.clear();
        lines.addAll(hunk.newStart(), hunk.added());
      }
      assertThat(lines).as("from %s to %s", before, after).isEqualTo(Hunk.lines(after));
    }
  }

  @Test
  void aLongFileKeepsEachOfManyEditsApartAndAMovedLineCostsNoMore() {
    var before = IntStream.range(0, 100_000).mapToObj(i -> "line " + i).toList();
    var after = new ArrayList<>(before);
    IntStream.range(0, 50_000).forEach(i -> after.set(2 * i, "edit " + i));
    after.add(10, after.removeLast());

    var hunks = Hunk.between(before, after);

    assertThat(hunks)
        .hasSize(50_000)
        .allSatisfy(hunk -> {
          assertThat(hunk.removed()).isEqualTo(before.subList(hunk.oldStart(), hunk.oldEnd()));
          assertThat(hunk.added()).isEqualTo(after.subList(hunk.newStart(), hunk.newEnd()));
        });
    assertThat(hunks.stream().mapToInt(hunk -> hunk.removed().size()).sum()).isEqualTo(50_001);
    assertThat(hunks.stream().mapToInt(hunk -> hunk.added().size()).sum()).isEqualTo(50_001);
  }

  private static String text(Random random) {
    return random
        .ints(random.nextInt(20), 0, 4)
        .mapToObj(i -> "ab\n\n".substring(i, i + 1))
        .collect(Collectors.joining());
  }
}
