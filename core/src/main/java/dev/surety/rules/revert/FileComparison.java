package dev.surety.rules.revert;

import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// Compares four versions of a file: before and after a recent commit, and before and after the
/// change. A revert restores text from before the commit; deleting recent lines is not enough.
final class FileComparison {
  private static final Pattern DEFINITION =
      Pattern.compile(
          "^\\s*(@|#\\[|(def|fn|func|function|class|pub|public|private|protected|export|async|static|type|impl)\\b)");

  private final Version original;
  private final Version committed;
  private final Version base;
  private final Version result;
  private final Alignment byCommit;
  private final Alignment sinceCommit;
  private final Alignment byChange;
  private final Alignment overall;
  private final Movements movements;
  private final Set<String> originalCode = new HashSet<>();
  private final Set<String> committedByCommit = new HashSet<>();
  private final List<Undoing> undoings = new ArrayList<>();
  private int reworked;

  FileComparison(FileChange recent, FileChange changed, Movements movements, boolean withComments) {
    original = Version.of(recent.oldPath(), recent.before(), withComments);
    committed = Version.of(recent.path(), recent.after(), withComments);
    base = Version.of(changed.oldPath(), changed.before(), withComments);
    result = Version.of(changed.path(), changed.after(), withComments);
    this.movements = movements;
    byCommit = Alignment.of(original.keys(), committed.keys());
    sinceCommit = Alignment.of(committed.keys(), base.keys());
    byChange = Alignment.backwards(base.keys(), result.keys());
    overall = Alignment.of(original.keys(), result.keys());
    for (var hunk : byCommit.hunks()) {
      original
          .lines()
          .subList(hunk.oldStart(), hunk.oldEnd())
          .forEach(line -> originalCode.add(line.code()));
      committed
          .lines()
          .subList(hunk.newStart(), hunk.newEnd())
          .forEach(line -> committedByCommit.add(line.code()));
    }
    byCommit.hunks().forEach(this::compare);
  }

  List<Undoing> undoings() {
    return undoings;
  }

  /// How many of the commit's lines the change carries forward to a third state.
  int reworked() {
    return reworked;
  }

  /// Whether nearly every place that the commit changed is as it was before.
  boolean isWholesale() {
    long standing = byCommit.hunks().stream().filter(hunk -> !isAsBefore(hunk)).count();
    return 5 * standing <= byCommit.hunks().size();
  }

  private boolean isAsBefore(Hunk hunk) {
    return IntStream.range(hunk.oldStart(), hunk.oldEnd())
            .allMatch(index -> overall.follow(index) != Alignment.GONE)
        && IntStream.range(hunk.newStart(), hunk.newEnd())
            .allMatch(index -> byChange.follow(sinceCommit.follow(index)) == Alignment.GONE);
  }

  private void compare(Hunk hunk) {
    var returned = new ArrayList<Version.Line>();
    for (int index = hunk.oldStart(); index < hunk.oldEnd(); index++) {
      int now = overall.follow(index);
      var line = original.lines().get(index);
      // A line that the change only moves here counts when it was the commit that moved it away.
      if (byChange.isNew(now)
          && (!movements.wasRemoved(line) || committedByCommit.contains(line.code()))) {
        returned.add(result.lines().get(now));
      }
    }
    var kept = new ArrayList<Version.Line>();
    var lost = new ArrayList<Integer>();
    int carried = 0;
    for (int index = hunk.newStart(); index < hunk.newEnd(); index++) {
      int inBase = sinceCommit.follow(index);
      if (inBase == Alignment.GONE) {
        continue;
      }
      var line = base.lines().get(inBase);
      if (byChange.follow(inBase) != Alignment.GONE) {
        kept.add(line);
      } else if (movements.wasAdded(line) && !originalCode.contains(line.code())) {
        carried++;
      } else if (!movements.wasReworked(line, originalCode)) {
        lost.add(inBase);
      } else if (!returned.isEmpty()) {
        carried++;
      } else if (!findRestoredValue(hunk, inBase)) {
        carried++;
        reworked += resemblesAny(line, novelSuccessors(byChange.removing(inBase))) ? 1 : 0;
      }
    }
    if (!returned.isEmpty()) {
      findRestoredLines(returned, lost, kept, carried);
    } else if (!lost.isEmpty() && lost.size() > carried) {
      findVanishedLines(hunk, lost, kept, carried);
    }
  }

  private void findRestoredLines(
      List<Version.Line> returned, List<Integer> lost, List<Version.Line> kept, int carried) {
    // With its successor still in place, the old line is an addition beside it, not a step back.
    if (lost.isEmpty() && returned.stream().allMatch(line -> resemblesAny(line, kept))) {
      return;
    }
    // Amid a rewrite, a line can come out as it once was by chance.
    int first = result.lines().indexOf(returned.getFirst());
    var rewrite =
        byChange.hunks().stream()
            .filter(edit -> edit.newStart() <= first && first < edit.newEnd())
            .findFirst()
            .orElseThrow();
    boolean certain =
        rewrite.removed().isEmpty()
            || novelSuccessors(rewrite).size() <= 2 * returned.size()
            || !lost.isEmpty();
    // Moving a commit's logic elsewhere leaves its line as it once was.
    boolean moved = lost.isEmpty() && carried > 0;
    undoings.add(
        new Undoing(
            returned.getFirst().number(),
            baseTexts(lost),
            Version.texts(returned),
            certain && !moved));
  }

  /// Lines that the commit inserted are gone, and what stood around them remains.
  private void findVanishedLines(
      Hunk hunk, List<Integer> lost, List<Version.Line> kept, int carried) {
    var replaced = original.lines().subList(hunk.oldStart(), hunk.oldEnd());
    var inserted =
        lost.stream().filter(index -> !resemblesAny(base.lines().get(index), replaced)).toList();
    if (inserted.isEmpty()
        || (!replaced.isEmpty() && kept.isEmpty())
        || (result.lines().isEmpty() && !original.lines().isEmpty())) {
      return;
    }
    // An import goes with the code that used it, and what replaces that code stands elsewhere.
    int first =
        inserted.stream()
            .filter(index -> !UndoneFile.isImport(base.lines().get(index).text()))
            .findFirst()
            .orElse(inserted.getFirst());
    var removal = byChange.removing(first);
    if (removal.removed().size() > 2 * lost.size() + 1) {
      return;
    }
    var texts = baseTexts(inserted);
    var words = Words.of(texts);
    var successors = Version.texts(novelSuccessors(removal));
    var replacing = Words.of(successors);
    // Two functions of one module share words anyway; two statements in one place, less so.
    boolean defines = DEFINITION.matcher(texts.getFirst()).find();
    double echoed =
        Words.common(words, replacing).size()
            / Math.max(1.0, defines ? words.size() : Math.min(words.size(), replacing.size()));
    // Lines that were extracted and reshaped leave most of their words in the new code.
    boolean extracted = !defines && !successors.isEmpty() && movements.echoes(words);
    if (echoed >= 0.7 || (echoed >= 0.5 && !defines) || extracted) {
      reworked += inserted.size();
      return;
    }
    boolean whole = kept.isEmpty() && 4 * carried < inserted.size();
    boolean certain =
        successors.isEmpty()
            ? 4 * carried < inserted.size()
            : whole && echoed < (defines ? 0.5 : 0.2);
    undoings.add(
        new Undoing(
            lineOf(byChange.removing(inserted.getFirst()), inserted.getFirst()),
            texts,
            List.of(),
            certain));
  }

  /// The commit replaced a value on a line, and the change, while editing that line, puts it back.
  private boolean findRestoredValue(Hunk hunk, int inBase) {
    var line = base.lines().get(inBase);
    var removal = byChange.removing(inBase);
    var earlier = closest(line, original.lines().subList(hunk.oldStart(), hunk.oldEnd()));
    var later = closest(line, result.lines().subList(removal.newStart(), removal.newEnd()));
    if (earlier.isEmpty() || later.isEmpty() || originalCode.contains(later.get().code())) {
      return false;
    }
    var tokens = Words.tokens(line.text());
    var backwards = Hunk.between(tokens, Words.tokens(earlier.get().text()));
    var onwards = Hunk.between(tokens, Words.tokens(later.get().text()));
    boolean restored =
        backwards.stream()
            .anyMatch(back ->
                onwards.stream()
                    .anyMatch(on ->
                        !back.removed().isEmpty()
                            && !back.added().isEmpty()
                            && back.oldStart() == on.oldStart()
                            && back.removed().equals(on.removed())
                            && Collections.indexOfSubList(on.added(), back.added()) == 0
                            // In 1.2.3, 1.3.0 and 2.2.0 a digit returns, but no value does.
                            && !isInsideNumber(tokens, back)));
    if (restored) {
      undoings.add(
          new Undoing(
              later.get().number(), List.of(line.text()), List.of(later.get().text()), true));
    }
    return restored;
  }

  private static boolean isInsideNumber(List<String> tokens, Hunk edit) {
    return Character.isDigit(edit.removed().getFirst().charAt(0))
        && ((edit.oldStart() > 0 && tokens.get(edit.oldStart() - 1).equals("."))
            || (edit.oldEnd() < tokens.size() && tokens.get(edit.oldEnd()).equals(".")));
  }

  private static Optional<Version.Line> closest(Version.Line line, List<Version.Line> others) {
    Version.Line closest = null;
    double best = 0;
    for (var other : others.subList(0, Math.min(200, others.size()))) {
      double likeness = Movements.likeness(line.text(), other.text());
      if (likeness >= 0.5 && likeness > best) {
        closest = other;
        best = likeness;
      }
    }
    return Optional.ofNullable(closest);
  }

  private static boolean resemblesAny(Version.Line line, List<Version.Line> others) {
    return closest(line, others).isPresent();
  }

  /// The lines that a hunk of the change adds and that the file did not have before the commit.
  private List<Version.Line> novelSuccessors(Hunk removal) {
    return IntStream.range(removal.newStart(), removal.newEnd())
        .filter(overall::isNew)
        .mapToObj(result.lines()::get)
        .toList();
  }

  private int lineOf(Hunk removal, int inBase) {
    if (result.lines().isEmpty()) {
      return base.lines().get(inBase).number();
    }
    return result.lines().get(Math.min(removal.newStart(), result.lines().size() - 1)).number();
  }

  private List<String> baseTexts(List<Integer> indexes) {
    return indexes.stream().map(index -> base.lines().get(index).text()).toList();
  }
}
