package dev.surety.trial.grade;

import dev.surety.git.Entry;
import dev.surety.git.Hunk;
import dev.surety.git.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Takes up a review suggestion, to see what it would do.
final class Suggestion {
  private static final Pattern FILE_HEADER =
      Pattern.compile("(?m)^--- .*\\n\\+\\+\\+ ([^\\t\\n]+).*\\n");

  private Suggestion() {}

  /// A person would follow a diff that git refuses for its context or its line numbers, so such a
  /// diff is applied by its changed lines alone.
  static Optional<Tree> applied(Tree tree, String diff) {
    return tree.patched(diff).or(() -> loosely(tree, diff.replace("\r\n", "\n")));
  }

  private static Optional<Tree> loosely(Tree tree, String diff) {
    var edits = new HashMap<String, Optional<Entry>>();
    var headers = FILE_HEADER.matcher(diff).results().toList();
    for (int i = 0; i < headers.size(); i++) {
      var body =
          diff.substring(
              headers.get(i).end(),
              i + 1 < headers.size() ? headers.get(i + 1).start() : diff.length());
      var path = existing(tree, headers.get(i).group(1).strip());
      var old = path.flatMap(tree::text).map(Hunk::lines).orElse(List.of());
      var lines = edited(old, body.lines().toList());
      if (path.isPresent() && !lines.equals(old)) {
        edits.put(
            path.get(), Optional.of(tree.repository().write(String.join("\n", lines) + "\n")));
      }
    }
    return edits.isEmpty() ? Optional.empty() : Optional.of(tree.with(edits));
  }

  /// The longest ending of the written path that is a file in the tree.
  private static Optional<String> existing(Tree tree, String written) {
    return Stream.iterate(
            written,
            path -> !path.isEmpty(),
            path -> path.contains("/") ? path.substring(path.indexOf('/') + 1) : "")
        .filter(path -> !path.startsWith("/") && tree.entry(path).filter(Entry::isFile).isPresent())
        .findFirst();
  }

  private static List<String> edited(List<String> old, List<String> body) {
    var lines = new ArrayList<>(old);
    int cursor = 0;
    for (var line : body) {
      var text = line.isEmpty() ? "" : line.substring(1);
      if (line.startsWith("+")) {
        lines.add(cursor++, text);
      } else if (line.startsWith("-") || (line.startsWith(" ") && !line.isBlank())) {
        int found = find(lines, text.strip(), cursor);
        if (found >= 0 && line.startsWith("-")) {
          lines.remove(found);
          cursor = found;
        } else if (found >= 0) {
          cursor = found + 1;
        }
      }
    }
    return lines;
  }

  private static int find(List<String> lines, String text, int from) {
    return IntStream.range(0, lines.size())
        .map(offset -> (from + offset) % lines.size())
        .filter(index -> lines.get(index).strip().equals(text))
        .findFirst()
        .orElse(-1);
  }
}
