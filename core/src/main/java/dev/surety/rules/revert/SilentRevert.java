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
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Flags recent work that a change restores to its earlier content.
final class SilentRevert implements Rule {
  private static final Duration TOUCH_UP = Duration.ofHours(12);
  private static final int LONG_LOCK_FILE = 32 << 10;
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
    var findings = new ArrayList<Finding>();
    undone.forEach(
        (commit, files) -> findings.addAll(report(change, commit, files, undone.size() == 1)));
    return List.copyOf(findings);
  }

  private static Map<Commit, List<UndoneFile>> undoneByCommit(Change change) {
    var files = change.files().stream().filter(SilentRevert::isWorthTracing).toList();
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

  /// A lock file can yield only a note, which is not worth reading every version of a long one.
  private static boolean isWorthTracing(FileChange file) {
    return file.role() != FileRole.GENERATED
        && (file.role() != FileRole.LOCK || file.after().length() < LONG_LOCK_FILE);
  }

  private List<Finding> report(
      Change change, Commit landed, List<UndoneFile> compared, boolean alone) {
    var all = compared.stream().filter(file -> !file.undoings().isEmpty()).toList();
    var substantial = all.stream().filter(UndoneFile::substantial).toList();
    var files = substantial.isEmpty() ? all.subList(0, 1) : substantial;
    var commit = origin(change.before().repository(), landed, files.getFirst());
    var words =
        new Vocabulary(change, commit, all, compared.stream().anyMatch(UndoneFile::wholesale));
    var admission =
        Stream.of(commit, landed)
            .distinct()
            .map(named -> Admission.of(change.claim(), named, words, alone))
            .min(Comparator.naturalOrder())
            .orElseThrow();
    int reworked =
        compared.stream().filter(file -> !file.wholesale()).mapToInt(UndoneFile::reworked).sum();
    boolean excused =
        admission != Admission.NONE
            || 3 * reworked >= files.stream().mapToInt(UndoneFile::size).sum()
            || isTouchUp(change, landed, compared, words);
    var age = Durations.describe(Duration.between(landed.time(), change.time()));
    var what =
        "%s \"%s\" (%s, %s%s earlier)"
            .formatted(
                commit.shortId(),
                commit.subject(),
                commit.author(),
                commit.equals(landed) ? "" : "merged ",
                age);
    var findings = new ArrayList<Finding>();
    for (var file : files) {
      var shown =
          file.undoings().stream()
              .max(Comparator.comparing(Undoing::certain).thenComparingInt(Undoing::size))
              .orElseThrow();
      boolean blocks = file.substantial() && file.isCertain() && !excused;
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

  /// Its author takes back part of a commit within hours, in a change that is about that commit.
  /// Authorship alone shows nothing, since agents often share one identity and run minutes apart.
  private static boolean isTouchUp(
      Change change, Commit commit, List<UndoneFile> compared, Vocabulary words) {
    if (!change.claim().authorEmail().equals(commit.authorEmail())
        || Duration.between(commit.time(), change.time()).compareTo(TOUCH_UP) > 0
        || (words.hasOtherWork() && !words.isEchoedIn(change.claim().text()))) {
      return false;
    }
    var repository = change.before().repository();
    var whollyUndone =
        compared.stream().filter(UndoneFile::wholesale).map(file -> file.recent().path()).toList();
    if (words.hasOtherWork() && !whollyUndone.isEmpty()) {
      return false;
    }
    return repository
        .diff(repository.tree(commit.parents().getFirst()), repository.tree(commit))
        .stream()
        .anyMatch(file -> UndoneFile.holdsBehaviour(file) && !whollyUndone.contains(file.path()));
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
}
