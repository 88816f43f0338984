package dev.surety.git;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.Sequence;
import org.eclipse.jgit.diff.SequenceComparator;

/// A run of lines replaced by another, with no context. The starts count lines from 0.
public record Hunk(int oldStart, List<String> removed, int newStart, List<String> added) {
  private static final int BLOCK = 4096;

  private static final class Lines extends Sequence {
    private final List<String> texts;

    Lines(List<String> texts) {
      this.texts = texts;
    }

    @Override
    public int size() {
      return texts.size();
    }
  }

  private static final class SameText extends SequenceComparator<Lines> {
    @Override
    public boolean equals(Lines one, int oneIndex, Lines other, int otherIndex) {
      return one.texts.get(oneIndex).equals(other.texts.get(otherIndex));
    }

    @Override
    public int hash(Lines lines, int index) {
      return lines.texts.get(index).hashCode();
    }
  }

  /// Splits at `\n` alone, so that line numbers agree with git's.
  public static List<String> lines(String text) {
    var lines = Arrays.asList(text.split("\n", -1));
    return lines.getLast().isEmpty() ? lines.subList(0, lines.size() - 1) : lines;
  }

  /// Splits only the part that differs into lines, which is little of a typical file.
  public static List<Hunk> between(String before, String after) {
    int shorter = Math.min(before.length(), after.length());
    int common = 0;
    // Comparing in blocks is quick even before the JVM has compiled anything.
    for (int block = BLOCK; block > 0; block /= 16) {
      while (before.regionMatches(common, after, common, block)) {
        common += block;
      }
    }
    int start = before.lastIndexOf('\n', common - 1) + 1;
    int tail = 0;
    for (int block = BLOCK; block > 0; block /= 16) {
      while (tail + block <= shorter - start
          && before.regionMatches(
              before.length() - tail - block, after, after.length() - tail - block, block)) {
        tail += block;
      }
    }
    int lineEnd = before.indexOf('\n', before.length() - tail);
    tail = lineEnd < 0 ? 0 : before.length() - lineEnd - 1;
    int skipped = 0;
    for (int index = 0; index < start; index = before.indexOf('\n', index) + 1) {
      skipped++;
    }
    return between(
        lines(before.substring(start, before.length() - tail)),
        lines(after.substring(start, after.length() - tail)),
        skipped);
  }

  public static List<Hunk> between(List<String> before, List<String> after) {
    return between(before, after, 0);
  }

  private static List<Hunk> between(List<String> before, List<String> after, int skipped) {
    var algorithm = new HistogramDiff();
    // The fallback is quadratic on files of near-identical lines; one large hunk serves there.
    algorithm.setFallbackAlgorithm(null);
    var hunks = new ArrayList<Hunk>();
    var from = new Cut(0, 0);
    for (var to : Cut.through(before, after)) {
      var old = before.subList(from.oldIndex(), to.oldIndex());
      var now = after.subList(from.newIndex(), to.newIndex());
      for (var edit : algorithm.diff(new SameText(), new Lines(old), new Lines(now))) {
        hunks.add(
            new Hunk(
                skipped + from.oldIndex() + edit.getBeginA(),
                old.subList(edit.getBeginA(), edit.getEndA()),
                skipped + from.newIndex() + edit.getBeginB(),
                now.subList(edit.getBeginB(), edit.getEndB())));
      }
      from = to;
    }
    return hunks;
  }

  public int oldEnd() {
    return oldStart + removed.size();
  }

  public int newEnd() {
    return newStart + added.size();
  }

  /// The first line in the new file, counted from 1.
  public int line() {
    return newStart + 1;
  }
}
