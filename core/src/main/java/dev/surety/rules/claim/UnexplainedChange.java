package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Finding;
import dev.surety.rules.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Notes files and hunks that have no word in common with the claim, since surprises hide there.
final class UnexplainedChange extends ClaimRule {
  private static final Pattern SWEEPING =
      Pattern.compile(
          "(?i)\\b(re)?format\\w*|\\b\\w*fmt\\b|\\b(lint\\w*|typos?|typing|style|clean ?up|refactor\\w*|throughout|everywhere|release)\\b|^merge (remote-tracking )?branch");
  private static final Pattern ABOUT_THE_BUILD =
      Pattern.compile(
          "(?i)\\b(ci|build\\w*|workflows?|pipelines?|actions?|dep\\w+|version|bump\\w*|upgrad\\w+|scripts?|config\\w*|packag\\w+)\\b");
  private static final int CONTEXT = 3;
  private static final int MOST = 5;

  UnexplainedChange() {
    super("unexplained-change");
  }

  @Override
  Stream<Finding> find(Change change, Statements statements, Diff diff) {
    var text = change.claim().text();
    var said = Words.of(text);
    if (said.isEmpty() || change.base().isEmpty() || SWEEPING.matcher(text).find()) {
      return Stream.empty();
    }
    boolean aboutTheBuild = ABOUT_THE_BUILD.matcher(text).find();
    var files =
        diff.files()
            .filter(file ->
                file.role() == FileRole.SOURCE
                    || (!aboutTheBuild
                        && EnumSet.of(FileRole.CI, FileRole.MANIFEST, FileRole.TEST_SETTINGS)
                            .contains(file.role())))
            .toList();
    // What an explained hunk introduces explains the hunks that use it.
    var related = new HashSet<String>();
    var open = new LinkedHashMap<FileChange, List<Hunk>>();
    for (var file : files) {
      var lines = Hunk.lines(file.after());
      for (var hunk : file.hunks()) {
        if (Collections.disjoint(said, surroundings(lines, hunk))) {
          open.computeIfAbsent(file, _ -> new ArrayList<>()).add(hunk);
        } else {
          related.addAll(differing(hunk));
        }
      }
    }
    var findings = new ArrayList<Finding>();
    open.forEach((file, hunks) -> {
      var left =
          hunks.stream()
              .filter(hunk ->
                  !differing(hunk).isEmpty()
                      && Collections.disjoint(related, differing(hunk))
                      && !isOnlyComment(hunk))
              .toList();
      boolean named =
          !Collections.disjoint(
              said, Words.of(file.path().substring(file.path().lastIndexOf('/') + 1)));
      boolean whole = hunks.size() == file.hunks().size();
      if (!left.isEmpty() && !(whole && (named || change.files().size() == 1))) {
        var first = left.getFirst();
        var what =
            whole && left.size() == hunks.size()
                ? "this file's change"
                : left.size() == 1 ? "this hunk" : left.size() + " hunks here";
        findings.add(
            note("Nothing in the claim explains " + what + ".")
                .at(file.path(), first.line())
                .about(file.path())
                .quoting(first.removed(), first.added())
                .clearedBy("Describe it in the claim, or take it out."));
      }
    });
    if (findings.size() <= MOST) {
      return findings.stream();
    }
    var rest = findings.subList(MOST - 1, findings.size()).stream().map(Finding::subject).toList();
    return Stream.concat(
        findings.stream().limit(MOST - 1),
        Stream.of(
            note("Nothing in the claim explains changes in " + rest.size() + " more files.")
                .quoting(String.join("\n", rest))
                .clearedBy("Describe them in the claim.")));
  }

  /// The words of the hunk, of the lines beside it, and of the less indented lines that enclose it.
  private static Set<String> surroundings(List<String> lines, Hunk hunk) {
    var words = Words.of(hunk.removed());
    words.addAll(
        Words.of(
            lines.subList(
                Math.max(0, hunk.newStart() - CONTEXT), Math.min(lines.size(), hunk.newEnd()))));
    int depth =
        Stream.concat(hunk.added().stream(), hunk.removed().stream())
            .filter(line -> !line.isBlank())
            .mapToInt(UnexplainedChange::indentation)
            .min()
            .orElse(0);
    for (int i = hunk.newStart() - 1; i >= Math.max(0, hunk.newStart() - 300) && depth > 0; i--) {
      if (lines.get(i).strip().length() > 3 && indentation(lines.get(i)) < depth) {
        depth = indentation(lines.get(i));
        words.addAll(Words.of(lines.get(i)));
      }
    }
    return words;
  }

  private static Set<String> differing(Hunk hunk) {
    var removed = new HashSet<>(Words.tokens(String.join("\n", hunk.removed())));
    var added = new HashSet<>(Words.tokens(String.join("\n", hunk.added())));
    var differing = new HashSet<>(removed);
    differing.addAll(added);
    differing.removeAll(Words.common(removed, added));
    differing.removeIf(token ->
        Words.isWordPart(token.charAt(0))
            ? Character.isLetter(token.charAt(0)) && Words.of(token).isEmpty()
            : "<>=!+-*/&|".indexOf(token.charAt(0)) < 0 || removed.isEmpty() || added.isEmpty());
    return differing;
  }

  private static boolean isOnlyComment(Hunk hunk) {
    return Stream.concat(hunk.removed().stream(), hunk.added().stream())
        .map(String::strip)
        .allMatch(line ->
            line.isEmpty()
                || Stream.of("#", "//", "/*", "*", "import ", "from ", "use ")
                    .anyMatch(line::startsWith));
  }

  private static int indentation(String line) {
    return line.length() - line.stripLeading().length();
  }
}
