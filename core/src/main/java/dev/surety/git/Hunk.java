package dev.surety.git;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.Sequence;
import org.eclipse.jgit.diff.SequenceComparator;

/// A run of lines replaced by another, with no context. The starts count lines from 0.
public record Hunk(int oldStart, List<String> removed, int newStart, List<String> added) {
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

  public static List<Hunk> between(List<String> before, List<String> after) {
    var algorithm = new HistogramDiff();
    // The fallback is quadratic on files of near-identical lines; one large hunk serves there.
    algorithm.setFallbackAlgorithm(null);
    var hunks = new ArrayList<Hunk>();
    for (var edit : algorithm.diff(new SameText(), new Lines(before), new Lines(after))) {
      hunks.add(
          new Hunk(
              edit.getBeginA(),
              before.subList(edit.getBeginA(), edit.getEndA()),
              edit.getBeginB(),
              after.subList(edit.getBeginB(), edit.getEndB())));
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
