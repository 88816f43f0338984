package dev.surety.rules.revert;

import dev.surety.base.FileRole;
import dev.surety.git.Commit;
import dev.surety.git.Entry;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Code;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;

/// What a change takes back of one recent commit's work on one file.
///
/// @param recent the commit's edit
/// @param changed the change's edit
/// @param reworked how many of the commit's lines the change edits forward
/// @param substantial whether it is behaviour that is undone, rather than what only describes it
/// @param wholesale whether hardly any of the commit's code in this file is left
record UndoneFile(
    FileChange recent,
    FileChange changed,
    List<Undoing> undoings,
    int reworked,
    boolean substantial,
    boolean wholesale) {
  private static final Pattern MACHINE_WRITTEN =
      Pattern.compile(
          "(?i)^.{0,400}?(auto-?generated|@generated|code generated|do not edit)|==\\S+\\n +# via\\b",
          Pattern.DOTALL);
  private static final Pattern IMPORT =
      Pattern.compile(
          "^\\s*(import\\b|from \\S+ import\\b|(pub )?use \\S+(;|\\{| as )|using |#include\\b|require(_relative)? |(const|let|var) .* = require\\(|(\\w+ )?\"[\\w./-]+\"$|@SuppressWarnings|#!?\\[allow)");
  private static final Pattern OWN_VERSION =
      Pattern.compile(
          "(?i)^ {0,4}\\t?((pub |public |export |const |static |final |String )*\"?_*version_*\"?\\s*[:=]|<(version|tag)>)");

  static UndoneFile of(FileChange recent, FileChange changed, Supplier<Movements> movements) {
    var undoings = new ArrayList<Undoing>();
    boolean behaviour = holdsBehaviour(changed);
    int reworked = 0;
    boolean wholesale = false;
    boolean edited = !changed.hunks().isEmpty();
    boolean returning =
        edited
            && (share(recent, Hunk::removed, changed, Hunk::added)
                || (swaps(changed) && swaps(recent)));
    if (returning || (edited && share(recent, Hunk::added, changed, Hunk::removed))) {
      var code = new FileComparison(recent, changed, movements.get(), false);
      behaviour &= !MACHINE_WRITTEN.matcher(changed.before()).find();
      reworked = behaviour ? code.reworked() : 0;
      wholesale = behaviour && code.isWholesale();
      code.undoings().stream()
          .filter(undoing -> isBehaviour(undoing, changed))
          .forEach(undoings::add);
      if (returning && undoings.isEmpty() && code.reworked() == 0) {
        var described =
            new FileComparison(recent, changed, movements.get(), true)
                .undoings().stream().filter(undoing -> !undoing.returned().isEmpty()).toList();
        if (!described.isEmpty()) {
          return new UndoneFile(recent, changed, described, 0, false, false);
        }
      }
    }
    undoings.addAll(wholeFile(recent, changed));
    return new UndoneFile(recent, changed, undoings, reworked, behaviour, wholesale);
  }

  static boolean isImport(String line) {
    return IMPORT.matcher(line).find();
  }

  static boolean holdsBehaviour(FileChange file) {
    return EnumSet.of(FileRole.SOURCE, FileRole.MANIFEST, FileRole.CI).contains(file.role());
  }

  /// Whether the likeness to the earlier text is more than chance.
  boolean isCertain() {
    return undoings.stream()
        .anyMatch(undoing -> undoing.certain() && (wholesale || undoing.isTelling()));
  }

  int size() {
    return undoings.stream().mapToInt(Undoing::size).sum();
  }

  /// Whether some lines trade places with their neighbours.
  private static boolean swaps(FileChange file) {
    return file.hunks().stream()
        .gather(Gatherers.windowSliding(2))
        .anyMatch(pair ->
            pair.getFirst().removed().equals(pair.getLast().added())
                && pair.getFirst().added().equals(pair.getLast().removed()));
  }

  /// A quick test that spares most pairs the full comparison.
  private static boolean share(
      FileChange recent,
      Function<Hunk, List<String>> recentSide,
      FileChange changed,
      Function<Hunk, List<String>> changedSide) {
    var lines = new HashSet<String>();
    changed
        .hunks()
        .forEach(hunk -> changedSide.apply(hunk).forEach(line -> lines.add(line.strip())));
    lines.removeIf(line -> !Version.hasWord(line));
    return !lines.isEmpty()
        && recent.hunks().stream()
            .flatMap(hunk -> recentSide.apply(hunk).stream())
            .anyMatch(line -> lines.contains(line.strip()));
  }

  /// What has no lines: a mode, a name, a binary file's content, a submodule's commit.
  private static List<Undoing> wholeFile(FileChange recent, FileChange changed) {
    var undoings = new ArrayList<Undoing>();
    if (recent.isRenamed() && changed.isRenamed() && changed.path().equals(recent.oldPath())) {
      undoings.add(
          new Undoing(
              1, List.of("name " + changed.oldPath()), List.of("name " + changed.path()), true));
    }
    if (returns(recent, changed, Entry::mode) && !changed.isAdded() && !changed.isDeleted()) {
      undoings.add(described(changed, entry -> "mode " + entry.mode()));
    }
    if (returns(recent, changed, Entry::id) && !changed.isText()) {
      undoings.add(described(changed, entry -> "content " + Commit.abbreviate(entry.id())));
    }
    return undoings;
  }

  private static boolean returns(
      FileChange recent, FileChange changed, Function<Entry, String> part) {
    var earlier = recent.oldEntry().map(part);
    return changed.entry().map(part).equals(earlier)
        && !recent.entry().map(part).equals(earlier)
        && !changed.oldEntry().map(part).equals(earlier);
  }

  private static Undoing described(FileChange changed, Function<Entry, String> words) {
    return new Undoing(
        1,
        changed.oldEntry().map(words).stream().toList(),
        changed.entry().map(words).stream().toList(),
        true);
  }

  private static boolean isBehaviour(Undoing undoing, FileChange changed) {
    if (undoing.lines().stream()
        .allMatch(line -> isImport(line) || OWN_VERSION.matcher(line).find())) {
      return false;
    }
    int inlineTests =
        changed.path().endsWith(".rs") ? changed.after().indexOf("#[cfg(test)]\nmod ") : -1;
    if (inlineTests >= 0
        && undoing.line() > Hunk.lines(changed.after().substring(0, inlineTests)).size() + 1) {
      return false;
    }
    return !isOnlyLayout(undoing, changed);
  }

  /// Wrapping, quotes and trailing commas that a formatter moves back and forth.
  private static boolean isOnlyLayout(Undoing undoing, FileChange changed) {
    Function<List<String>, String> essence =
        lines -> String.join("", lines).replaceAll("[\\s,;(){}\"'`\\\\]", "");
    boolean reindented =
        undoing.lost().stream()
            .map(String::strip)
            .toList()
            .equals(undoing.returned().stream().map(String::strip).toList());
    return essence.apply(undoing.lost()).equals(essence.apply(undoing.returned()))
        && !(reindented && Code.indentationMatters(changed.path()));
  }
}
