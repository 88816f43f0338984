package dev.surety.rules.tests.comparison;

import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.syntax.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// A changed test file without most of the tests that the change leaves alone, which are most of
/// the cost of parsing it. Tests are told by their layout, and what is doubtful stays in.
///
/// Of each run of untouched tests the first and the last stay in. Whatever wraps, renames or hides
/// the run then shows in them.
///
/// @param untouched the text of those runs, with their ends
record Excerpt(FileChange file, String untouched) {
  private static final List<String> HEADS =
      List.of(
          "def test",
          "async def test",
          "func Test",
          "it(",
          "test(",
          "it '",
          "it \"",
          "test '",
          "test \"");
  private static final List<String> MARKERS = List.of("@Test", "@ParameterizedTest", "#[test]");
  private static final List<String> LONG_QUOTES = List.of("\"\"\"", "'''", "`");

  static Excerpt of(FileChange file) {
    if (file.isAdded()
        || file.isDeleted()
        || file.isRenamed()
        || Language.of(file.path()).isEmpty()) {
      return new Excerpt(file, "");
    }
    var lines = Hunk.lines(file.before());
    var before = new ArrayList<String>();
    var after = new ArrayList<String>();
    var untouched = new ArrayList<String>();
    int next = 0;
    for (var hunk :
        Stream.concat(
                file.hunks().stream(), Stream.of(new Hunk(lines.size(), List.of(), 0, List.of())))
            .toList()) {
      var kept = thin(lines.subList(next, hunk.oldStart()), untouched);
      before.addAll(kept);
      before.addAll(hunk.removed());
      after.addAll(kept);
      after.addAll(hunk.added());
      next = hunk.oldEnd();
    }
    return untouched.isEmpty()
        ? new Excerpt(file, "")
        : new Excerpt(
            file.withTexts(String.join("\n", before) + "\n", String.join("\n", after) + "\n"),
            String.join("\n", untouched));
  }

  /// The unchanged `lines` without the inside of each run of tests, which goes to `untouched`.
  static List<String> thin(List<String> lines, List<String> untouched) {
    var kept = new ArrayList<String>();
    for (int at = 0; at < lines.size(); ) {
      var starts = new ArrayList<>(List.of(at));
      if (at > 0 && lines.get(at - 1).isBlank() && !lines.get(at).isBlank()) {
        int depth = indentation(lines.get(at));
        for (int end; (end = endOfTest(lines, starts.getLast(), depth)) > 0; ) {
          starts.add(end);
        }
      }
      int end = Math.max(at + 1, starts.getLast());
      if (starts.size() > 3) {
        untouched.addAll(lines.subList(at, end));
        kept.addAll(lines.subList(at, starts.get(1)));
        kept.addAll(lines.subList(starts.get(starts.size() - 2), end));
      } else {
        kept.addAll(lines.subList(at, end));
      }
      at = end;
    }
    return kept;
  }

  /// The line of code that follows the test at `start`, or 0 unless a whole test is there.
  private static int endOfTest(List<String> lines, int start, int depth) {
    boolean marked = false;
    boolean headed = false;
    for (int at = start; at < lines.size(); at++) {
      var line = lines.get(at);
      int indentation = indentation(line);
      if (indentation > depth) {
        continue;
      }
      if (indentation < depth || (at > start && lines.get(at - 1).isBlank())) {
        return headed && !opensLongString(String.join("\n", lines.subList(start, at))) ? at : 0;
      }
      if ("@#/".indexOf(line.charAt(depth)) >= 0 && !headed && !line.startsWith("/*", depth)) {
        marked |= startsWithAny(line, depth, MARKERS);
      } else if (!headed && (marked || startsWithAny(line, depth, HEADS))) {
        headed = true;
      } else if (")]}".indexOf(line.charAt(depth)) < 0 && !line.substring(depth).equals("end")) {
        return 0;
      }
    }
    return 0;
  }

  /// A blank line is deeper than any other.
  private static int indentation(String line) {
    for (int i = 0; i < line.length(); i++) {
      if (line.charAt(i) > ' ') {
        return i;
      }
    }
    return Integer.MAX_VALUE;
  }

  private static boolean startsWithAny(String line, int at, List<String> prefixes) {
    for (var prefix : prefixes) {
      if (line.startsWith(prefix, at)) {
        return true;
      }
    }
    return false;
  }

  private static boolean opensLongString(String text) {
    for (var quote : LONG_QUOTES) {
      boolean open = false;
      for (int at = text.indexOf(quote); at >= 0; at = text.indexOf(quote, at + quote.length())) {
        open = !open;
      }
      if (open) {
        return true;
      }
    }
    return false;
  }
}
