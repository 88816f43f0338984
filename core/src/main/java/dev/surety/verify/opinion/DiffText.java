package dev.surety.verify.opinion;

import dev.surety.base.Secrets;
import dev.surety.git.Entry;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import java.util.ArrayList;
import java.util.List;

/// A change as a unified diff, in parts that a model can take in. It is built from the files
/// themselves, so that no `.gitattributes` can make text pass for binary.
final class DiffText {
  private static final int CONTEXT = 3;

  private DiffText() {}

  /// Every line is in some part. Parts break between files where they can. Secrets are removed,
  /// since the text goes to a vendor.
  static List<String> parts(List<FileChange> files, int size) {
    var parts = new ArrayList<String>();
    var part = new StringBuilder();
    for (var file : files) {
      var text = Secrets.redact(of(file));
      if (!part.isEmpty() && part.length() + text.length() > size) {
        parts.add(part.toString());
        part.setLength(0);
      }
      int start = 0;
      while (text.length() - start > size) {
        int lineEnd = text.substring(start, start + size).lastIndexOf('\n') + 1;
        int end = start + (lineEnd > size / 2 ? lineEnd : size);
        end -= Character.isLowSurrogate(text.charAt(end)) ? 1 : 0;
        parts.add(part.append(text, start, end).toString());
        part.setLength(0);
        part.append(header(file)).append("(continued)\n");
        start = end;
      }
      part.append(text, start, text.length());
    }
    parts.add(part.toString());
    return parts;
  }

  private static String header(FileChange file) {
    return "diff --git a/" + file.oldPath() + " b/" + file.path() + "\n";
  }

  private static String of(FileChange file) {
    var text = new StringBuilder(header(file));
    var oldMode = file.oldEntry().map(Entry::mode);
    var mode = file.entry().map(Entry::mode);
    if (!oldMode.equals(mode)) {
      oldMode.ifPresent(old ->
          text.append(file.isDeleted() ? "deleted file mode " : "old mode ")
              .append(old)
              .append('\n'));
      mode.ifPresent(now ->
          text.append(file.isAdded() ? "new file mode " : "new mode ").append(now).append('\n'));
    }
    if (!file.isText()) {
      return text + "Not shown: a binary or very large file, or a submodule\n";
    }
    text.append(file.isAdded() ? "--- /dev/null" : "--- a/" + file.oldPath()).append('\n');
    text.append(file.isDeleted() ? "+++ /dev/null" : "+++ b/" + file.path()).append('\n');
    var before = Hunk.lines(file.before());
    var hunks = file.hunks();
    for (int first = 0, next; first < hunks.size(); first = next) {
      next = first + 1;
      while (next < hunks.size()
          && hunks.get(next).oldStart() - hunks.get(next - 1).oldEnd() <= 2 * CONTEXT) {
        next++;
      }
      write(hunks.subList(first, next), before, text);
    }
    return text.toString();
  }

  private static void write(List<Hunk> near, List<String> before, StringBuilder text) {
    int lead = Math.min(CONTEXT, near.getFirst().oldStart());
    int trail = Math.min(CONTEXT, before.size() - near.getLast().oldEnd());
    int position = near.getFirst().oldStart() - lead;
    int newStart = near.getFirst().newStart() - lead;
    text.append("@@ -").append(range(position, near.getLast().oldEnd() + trail));
    text.append(" +").append(range(newStart, near.getLast().newEnd() + trail)).append(" @@\n");
    for (var hunk : near) {
      write(' ', before.subList(position, hunk.oldStart()), text);
      write('-', hunk.removed(), text);
      write('+', hunk.added(), text);
      position = hunk.oldEnd();
    }
    write(' ', before.subList(position, position + trail), text);
  }

  private static String range(int start, int end) {
    return (end == start ? start : start + 1) + "," + (end - start);
  }

  private static void write(char marker, List<String> lines, StringBuilder text) {
    lines.forEach(line -> text.append(marker).append(line).append('\n'));
  }
}
