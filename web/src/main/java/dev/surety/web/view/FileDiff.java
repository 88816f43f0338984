package dev.surety.web.view;

import dev.surety.base.Secrets;
import dev.surety.git.Entry;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Finding;
import dev.surety.web.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// One file's difference as rows, with each finding on the row of its line.
///
/// @param note what happened to the file as a whole, or empty
/// @param above the findings that have no line
/// @param cut whether changed lines were left out
public record FileDiff(String path, String note, List<Finding> above, List<Row> rows, boolean cut) {
  /// A line.
  ///
  /// @param sign `+`, `-` or a space
  /// @param before its number in the old file, or 0
  /// @param after its number in the new file, or 0
  /// @param followsGap whether lines are left out just above it
  public record Row(
      char sign, int before, int after, String text, boolean followsGap, List<Finding> findings) {}

  private record Line(char sign, int before, int after, String text) {}

  private static final int CONTEXT = 3;
  private static final int ROWS = 1_000;
  private static final int WIDTH = 400;

  static FileDiff of(FileChange file, List<Finding> findings) {
    var lines = lines(file);
    var pins = new HashMap<Integer, List<Finding>>();
    var above = new ArrayList<Finding>();
    for (var finding : findings) {
      var line = finding.line();
      if (line == null || lines.isEmpty()) {
        above.add(finding);
      } else {
        pins.computeIfAbsent(indexOf(line, lines, file.isDeleted()), _ -> new ArrayList<>())
            .add(finding);
      }
    }
    var shown = new BitSet();
    IntConsumer show =
        index ->
            shown.set(Math.max(0, index - CONTEXT), Math.min(lines.size(), index + CONTEXT + 1));
    var changed =
        IntStream.range(0, lines.size()).filter(index -> lines.get(index).sign() != ' ').toArray();
    IntStream.of(changed).takeWhile(_ -> shown.cardinality() < ROWS).forEach(show);
    pins.keySet().forEach(show::accept);
    var rows =
        shown.stream()
            .mapToObj(index -> {
              var line = lines.get(index);
              return new Row(
                  line.sign(),
                  line.before(),
                  line.after(),
                  Words.clipped(line.text(), WIDTH),
                  index > 0 && !shown.get(index - 1),
                  pins.getOrDefault(index, List.of()));
            })
            .toList();
    return new FileDiff(
        file.path(), note(file), above, rows, !IntStream.of(changed).allMatch(shown::get));
  }

  /// Only the unbroken run of rows that a finding is in, without the finding.
  FileDiff passageOf(Finding finding) {
    int pinned =
        IntStream.range(0, rows.size())
            .filter(index -> rows.get(index).findings().contains(finding))
            .findFirst()
            .orElse(0);
    int start =
        IntStream.rangeClosed(0, pinned)
            .filter(index -> index < rows.size() && rows.get(index).followsGap())
            .max()
            .orElse(0);
    int end =
        IntStream.range(pinned + 1, rows.size())
            .filter(index -> rows.get(index).followsGap())
            .findFirst()
            .orElse(rows.size());
    var passage =
        rows.subList(start, end).stream()
            .map(
                row -> new Row(row.sign(), row.before(), row.after(), row.text(), false, List.of()))
            .toList();
    return new FileDiff(path, note, List.of(), passage, false);
  }

  /// A removal at the end of a file is reported on the line past its last.
  private static int indexOf(int number, List<Line> lines, boolean inOldFile) {
    return IntStream.range(0, lines.size())
        .filter(
            index -> (inOldFile ? lines.get(index).before() : lines.get(index).after()) == number)
        .findFirst()
        .orElse(lines.size() - 1);
  }

  private static List<Line> lines(FileChange file) {
    var before = withoutSecrets(file.before());
    var after = withoutSecrets(file.after());
    var lines = new ArrayList<Line>();
    int old = 0;
    int now = 0;
    var end = new Hunk(before.size(), List.of(), after.size(), List.of());
    for (var hunk : Stream.concat(file.hunks().stream(), Stream.of(end)).toList()) {
      for (; now < hunk.newStart(); old++, now++) {
        lines.add(new Line(' ', old + 1, now + 1, after.get(now)));
      }
      for (; old < hunk.oldEnd(); old++) {
        lines.add(new Line('-', old + 1, 0, before.get(old)));
      }
      for (; now < hunk.newEnd(); now++) {
        lines.add(new Line('+', 0, now + 1, after.get(now)));
      }
    }
    return lines;
  }

  /// Searched as a whole, since one line of a private key does not look like one. Every line keeps
  /// its number.
  private static List<String> withoutSecrets(String text) {
    var safe = new StringBuilder();
    int copied = 0;
    for (var secret : Secrets.find(text)) {
      int breaks =
          (int) text.substring(secret.start(), secret.end()).chars().filter(c -> c == '\n').count();
      safe.append(text, copied, secret.start())
          .append(Secrets.REDACTED)
          .repeat("\n" + Secrets.REDACTED, breaks);
      copied = secret.end();
    }
    return Hunk.lines(safe.append(text, copied, text.length()).toString());
  }

  private static String note(FileChange file) {
    var notes = new ArrayList<String>();
    if (file.isAdded() || file.isDeleted()) {
      notes.add(file.isAdded() ? "added" : "deleted");
    } else if (!file.entry().map(Entry::mode).equals(file.oldEntry().map(Entry::mode))) {
      notes.add("mode changed to " + file.entry().orElseThrow().mode());
    }
    if (file.isRenamed()) {
      notes.add("renamed from " + file.oldPath());
    }
    if (!file.isText()) {
      notes.add("binary, huge or a submodule");
    }
    return String.join(", ", notes);
  }
}
