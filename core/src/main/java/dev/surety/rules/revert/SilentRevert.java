package dev.surety.rules.revert;

import dev.surety.base.Durations;
import dev.surety.base.FileRole;
import dev.surety.git.Commit;
import dev.surety.git.FileChange;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.rules.Change;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import dev.surety.rules.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// Flags recent work that a change restores to its earlier content.
final class SilentRevert implements Rule {
  private static final int MERGED_COMMITS_SEARCHED = 50;

  @Override
  public String id() {
    return "silent-revert";
  }

  @Override
  public Family family() {
    return Family.REVERT;
  }

  @Override
  public List<Finding> check(Change change) {
    var undone = undoneByCommit(change);
    if (undone.isEmpty()) {
      return List.of();
    }
    var otherWork = otherWork(change, undone.values().stream().flatMap(List::stream).toList());
    var findings = new ArrayList<Finding>();
    undone.forEach(
        (commit, files) ->
            findings.addAll(report(change, commit, files, otherWork, undone.size() == 1)));
    return findings;
  }

  private static Map<Commit, List<UndoneFile>> undoneByCommit(Change change) {
    var files = change.files().stream().filter(file -> file.role() != FileRole.GENERATED).toList();
    var edits =
        RevertRules.history(change)
            .map(history -> history.editsOf(files.stream().map(FileChange::oldPath).toList()))
            .orElse(Map.of());
    var undone = new LinkedHashMap<Commit, List<UndoneFile>>();
    for (var file : files) {
      for (var edit : edits.getOrDefault(file.oldPath(), List.of())) {
        var comparison =
            UndoneFile.of(edit.file(), file, () -> change.reading(Movements.class, Movements::new));
        undone.computeIfAbsent(edit.commit(), _ -> new ArrayList<>()).add(comparison);
      }
    }
    undone
        .values()
        .removeIf(compared -> compared.stream().allMatch(file -> file.undoings().isEmpty()));
    return undone;
  }

  private List<Finding> report(
      Change change,
      Commit landed,
      List<UndoneFile> compared,
      Set<String> otherWork,
      boolean alone) {
    var all = compared.stream().filter(file -> !file.undoings().isEmpty()).toList();
    var substantial = all.stream().filter(UndoneFile::substantial).toList();
    var files = substantial.isEmpty() ? all.subList(0, 1) : substantial;
    var commit = origin(change.before().repository(), landed, files.getFirst());
    var admission =
        Stream.of(commit, landed)
            .distinct()
            .map(named -> Admission.of(change.claim(), named, files, otherWork, alone))
            .min(Comparator.naturalOrder())
            .orElseThrow();
    int reworked = compared.stream().mapToInt(UndoneFile::reworked).sum();
    boolean excused =
        admission != Admission.NONE
            || 3 * reworked >= files.stream().mapToInt(UndoneFile::size).sum()
            // Undoing a revert lands the first work again, which loses none.
            || commit.subject().matches("(?i)revert\\b.*");
    var age = Durations.describe(Duration.between(commit.time(), change.time()));
    var what =
        commit.shortId()
            + " \""
            + commit.subject()
            + "\" ("
            + commit.author()
            + ", "
            + age
            + " earlier)";
    var findings = new ArrayList<Finding>();
    for (var file : files) {
      var shown =
          file.undoings().stream()
              .max(Comparator.comparing(Undoing::certain).thenComparingInt(Undoing::size))
              .orElseThrow();
      boolean blocks = file.substantial() && shown.certain() && !excused;
      var places = file.undoings().size() > 1 ? ", in " + file.undoings().size() + " places" : "";
      findings.add(
          (blocks
                  ? block("Undoes " + what + places + ", and the claim does not say so.")
                  : note("Takes back lines of " + what + places + "."))
              .at(file.changed().path(), shown.line())
              .quoting(shown.lost(), shown.returned())
              .about(commit.id())
              .clearedBy(
                  "Put that work back (see `git show "
                      + commit.shortId()
                      + "`), or say in the claim that "
                      + commit.shortId()
                      + " is reverted.")
              .declaredIf(admission == Admission.DECLARED && file.substantial()));
    }
    return findings;
  }

  /// For work that came by a merge, the merged commit that wrote the undone lines.
  private static Commit origin(Repository repository, Commit landed, UndoneFile file) {
    if (landed.parents().size() < 2) {
      return landed;
    }
    var undoing = file.undoings().getFirst();
    var line =
        Collections.max(
                undoing.lost().isEmpty() ? undoing.returned() : undoing.lost(),
                Comparator.comparingInt(String::length))
            .strip();
    var path = file.recent().path();
    for (var commit :
        repository.commits(
            "--no-merges",
            "--max-count=" + MERGED_COMMITS_SEARCHED,
            landed.id(),
            "^" + landed.parents().getFirst())) {
      var earlier =
          commit.parents().stream()
              .flatMap(parent -> repository.findCommit(parent).stream())
              .findFirst();
      if (earlier.isPresent()
          && count(repository.tree(commit), path, line)
              != count(repository.tree(earlier.get()), path, line)) {
        return commit;
      }
    }
    return landed;
  }

  private static long count(Tree tree, String path, String line) {
    return tree.text(path).orElse("").lines().filter(text -> text.contains(line)).count();
  }

  private static Set<String> otherWork(Change change, List<UndoneFile> undone) {
    var restored = new HashSet<String>();
    undone.forEach(file -> file.recent().hunks().forEach(hunk -> restored.addAll(hunk.removed())));
    var words = new HashSet<String>();
    for (var file : change.files()) {
      // Docs and tests often describe the very thing that is taken back.
      if (file.role() == FileRole.SOURCE
          || file.role() == FileRole.MANIFEST
          || file.role() == FileRole.CI) {
        file.hunks()
            .forEach(
                hunk ->
                    hunk.added().stream()
                        .filter(line -> !restored.contains(line))
                        .forEach(line -> words.addAll(Words.of(line))));
      }
    }
    return words;
  }
}
