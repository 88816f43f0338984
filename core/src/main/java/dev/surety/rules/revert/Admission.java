package dev.surety.rules.revert;

import dev.surety.git.Commit;
import dev.surety.git.Hunk;
import dev.surety.rules.Claim;
import dev.surety.rules.Words;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// How far a claim owns up to undoing a commit.
enum Admission {
  /// It says that this is undone.
  DECLARED,
  /// It speaks of what was undone, so a reader will look there.
  NAMED,
  NONE;

  private static final Pattern REVERTING =
      Pattern.compile(
          "(?i)\\b(revert\\w*|undo|undoes|undoing|undid|undone|roll(s|ed|ing)? ?back|back(s|ed|ing)? out|(go(es|ing)?|went|switch\\w*|mov\\w+|put\\w*|set\\w*|chang\\w+|bring\\w*|brought|add\\w*|is|are)\\b.{0,60}\\bback|back to|restor\\w+|reinstat\\w+|reintroduc\\w+|re-?add\\w*|re-?enabl\\w+|return(s|ed)? to|downgrad\\w+|as before|again)\\b");
  private static final Pattern REMOVING =
      Pattern.compile(
          "(?i)\\b(remov\\w+|delet\\w+|drop\\w*|no longer|gone|rid of|stop\\w*|disabl\\w+|retir\\w+|replac\\w+|inlin\\w+)\\b");
  private static final Pattern REVERT_ITSELF =
      Pattern.compile("(?i)\\b(revert\\w*|undo|undoes|undid|roll(s|ed)? ?back|back(s|ed)? out)\\b");
  private static final Pattern COMMIT_ID = Pattern.compile("\\b[0-9a-f]{7,64}\\b");
  private static final Pattern REFERENCE = Pattern.compile("[#!]\\d+\\b");

  /// @param otherWork the words of the lines that the change adds, other than restored ones
  /// @param alone whether the change undoes no other commit
  static Admission of(
      Claim claim, Commit commit, List<UndoneFile> files, Set<String> otherWork, boolean alone) {
    var undone = new HashSet<>(Words.of(commit.subject()));
    var places = new HashSet<String>();
    for (var file : files) {
      undone.addAll(Words.of(file.lines()));
      places.addAll(Words.of(file.changed().path()));
      if (file.changed().isDeleted() || file.changed().isAdded()) {
        undone.addAll(
            Words.of(file.changed().path().substring(file.changed().path().lastIndexOf('/') + 1)));
      }
    }
    for (var sentence : claim.stating(REVERTING)) {
      var words = Words.of(REVERT_ITSELF.matcher(sentence).replaceAll(""));
      boolean explicit = REVERT_ITSELF.matcher(sentence).find();
      if (refersTo(sentence, commit)
          || words.stream()
              .anyMatch(word -> undone.contains(word) && (explicit || !otherWork.contains(word)))
          || (explicit && !Collections.disjoint(words, places))
          || (explicit && alone && (otherWork.isEmpty() || words.size() <= 2))) {
        return DECLARED;
      }
    }
    for (var sentence : claim.stating(REMOVING)) {
      if (names(sentence, undone, otherWork, files)) {
        return DECLARED;
      }
    }
    return refersTo(claim.text(), commit)
            || claim.stating(Pattern.compile("\\w")).stream()
                .anyMatch(sentence -> names(sentence, undone, otherWork, files))
        ? NAMED
        : NONE;
  }

  /// A word that the change's other work accounts for, or that is all over the file, names nothing.
  private static boolean names(
      String sentence, Set<String> undone, Set<String> otherWork, List<UndoneFile> files) {
    var shared = Words.common(Words.of(sentence), undone);
    shared.removeAll(otherWork);
    if (shared.size() != 1) {
      return !shared.isEmpty();
    }
    var word = shared.iterator().next();
    return files.stream()
        .allMatch(
            file -> {
              var restored = Set.copyOf(file.lines().stream().map(String::strip).toList());
              var elsewhere =
                  Hunk.lines(file.changed().after()).stream()
                      .filter(
                          line ->
                              !restored.contains(line.strip()) && Words.of(line).contains(word));
              return elsewhere.limit(4).count() < 4
                  && (file.changed().isDeleted()
                      || !Words.of(file.changed().path()).contains(word));
            });
  }

  private static boolean refersTo(String text, Commit commit) {
    var references = REFERENCE.matcher(commit.subject()).results().map(MatchResult::group).toList();
    return COMMIT_ID.matcher(text).results().anyMatch(id -> commit.id().startsWith(id.group()))
        || REFERENCE
            .matcher(text)
            .results()
            .anyMatch(reference -> references.contains(reference.group()));
  }
}
