package dev.surety.rules.revert;

import dev.surety.git.Commit;
import dev.surety.rules.Change;
import dev.surety.rules.Words;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The words by which a claim could refer to some undone work, and those that the rest of the
/// change accounts for. "Added a name accessor" does not own up to dropping a check on the name.
final class Vocabulary {
  /// Up to this many lines, every word on them names them. Beyond it, only the words that differ.
  private static final int FEW_LINES = 6;

  /// A word on this many of a file's lines points at no line in particular.
  private static final int ALL_OVER = 4;

  private static final Pattern DEFINED =
      Pattern.compile(
          "\\b(?:def|fn|func|function|class|type|struct|enum|trait|interface|module|const) +(\\w+)");

  private final Set<String> undone = new HashSet<>();
  private final Set<String> identifiers = new HashSet<>();
  private final Set<String> places = new HashSet<>();
  private final Set<String> otherCode = new HashSet<>();
  private final Set<String> otherProse = new HashSet<>();
  private final Set<String> subjectWords;
  private final int lines;
  private final boolean wholesale;
  private final Map<String, Integer> timesInFiles = new HashMap<>();
  private final Set<String> lostNumbers = new HashSet<>();
  private boolean removesElsewhere;
  private boolean keepsANumber;

  /// @param files what is undone of one commit
  /// @param wholesale whether that is nearly all of the commit, which a passing word cannot explain
  Vocabulary(Change change, Commit commit, List<UndoneFile> files, boolean wholesale) {
    this.wholesale = wholesale;
    lines = files.stream().mapToInt(UndoneFile::size).sum();
    subjectWords = Words.of(commit.subject());
    undone.addAll(subjectWords);
    var recent = new HashSet<String>();
    for (var file : files) {
      for (var hunk : file.recent().hunks()) {
        Stream.concat(hunk.removed().stream(), hunk.added().stream())
            .forEach(line -> recent.add(line.strip()));
      }
      var name = file.changed().path().substring(file.changed().path().lastIndexOf('/') + 1);
      if (file.changed().isDeleted() || file.changed().isAdded()) {
        undone.addAll(Words.of(name));
      } else {
        places.addAll(Words.of(file.changed().path()));
      }
      file.undoings().forEach(undoing -> learn(undoing, file));
      file.changed()
          .after()
          .lines()
          .forEach(
              line -> Words.of(line).forEach(word -> timesInFiles.merge(word, 1, Integer::sum)));
      file.undoings().forEach(undoing -> lostNumbers.addAll(numbers(undoing.lost())));
    }
    for (var file : change.files()) {
      // Docs and tests often describe the very thing that is taken back.
      boolean code = UndoneFile.holdsBehaviour(file);
      for (var hunk : file.hunks()) {
        var removed =
            hunk.removed().stream().filter(line -> !recent.contains(line.strip())).toList();
        var added = hunk.added().stream().filter(line -> !recent.contains(line.strip())).toList();
        (code ? otherCode : otherProse).addAll(Words.of(added));
        keepsANumber |= code && !Collections.disjoint(lostNumbers, numbers(added));
        if (code && removed.size() == hunk.removed().size() && !Words.of(removed).isEmpty()) {
          otherCode.addAll(Words.of(removed));
          removesElsewhere = true;
        } else if (code && !wholesale) {
          undone.addAll(Words.of(removed));
        }
      }
    }
    removesElsewhere |=
        files.stream()
            .flatMap(file -> file.undoings().stream())
            .anyMatch(undoing -> !undoing.returned().isEmpty());
  }

  /// Whether the undoing is all there is, so that any claim must be about it.
  boolean standsAlone() {
    return !hasOtherWork() && (!wholesale || otherProse.isEmpty());
  }

  boolean hasOtherWork() {
    return !otherCode.isEmpty();
  }

  /// Whether the new code has a number or half the words of what is gone, as after a move.
  boolean reappears() {
    return keepsANumber
        || (!undone.isEmpty() && 2 * Words.common(undone, otherCode).size() >= undone.size());
  }

  /// Whether `text` has any word of the undone commit's subject.
  boolean isEchoedIn(String text) {
    return !Collections.disjoint(Words.of(text), subjectWords);
  }

  /// Whether the change does nothing to the code but delete the undone lines.
  boolean isTheOnlyRemoval() {
    return !removesElsewhere && !hasOtherWork() && !wholesale;
  }

  /// Enough for a sentence that says "revert": some words of the work or of its files.
  boolean touchesOn(Set<String> said) {
    long shared =
        said.stream().filter(word -> undone.contains(word) || places.contains(word)).count();
    return shared > 0 && 4 * shared >= said.size();
  }

  /// Whether `text` has one of the undone identifiers, or is mostly about the undone work.
  boolean isNamedIn(String text, boolean asTakenBack) {
    var said = Words.of(text);
    int repeated = Words.common(said, subjectWords).size();
    // A sentence that all but repeats the commit's subject announces a follow-up to it.
    if (!asTakenBack && repeated >= 3 && 4 * repeated >= 3 * subjectWords.size()) {
      return true;
    }
    said.removeAll(otherCode);
    said.removeAll(wholesale && !asTakenBack ? otherProse : Set.of());
    said.removeIf(word -> places.contains(word) && !(asTakenBack && undone.contains(word)));
    said.removeIf(
        word -> !asTakenBack && hasOtherWork() && timesInFiles.getOrDefault(word, 0) >= ALL_OVER);
    if (Words.names(text).stream()
        .anyMatch(
            name -> identifiers.contains(name) && !Collections.disjoint(said, Words.of(name)))) {
      return true;
    }
    int shared = Words.common(said, undone).size();
    if (wholesale) {
      // The more is undone, the likelier it is to share some word with any claim.
      boolean subject = Words.common(said, subjectWords).size() >= (asTakenBack ? 1 : 2);
      int all = Words.of(text).size();
      return (subject || lines <= FEW_LINES)
          && shared > 0
          && (asTakenBack
              ? (lines <= FEW_LINES ? 3 : 2) * shared >= said.size()
              : 5 * shared >= 2 * all && (shared > 1 || lines <= FEW_LINES));
    }
    return shared > 0 && 3 * shared >= said.size();
  }

  private static List<String> numbers(List<String> lines) {
    return Words.names(String.join("\n", lines).replace("_", "")).stream()
        .filter(name -> name.length() > 1 && Character.isDigit(name.charAt(0)))
        .toList();
  }

  private void learn(Undoing undoing, UndoneFile file) {
    var lost = new HashSet<>(Words.names(String.join("\n", undoing.lost())));
    var returned = new HashSet<>(Words.names(String.join("\n", undoing.returned())));
    var defined =
        DEFINED
            .matcher(String.join("\n", undoing.lines()))
            .results()
            .map(found -> found.group(1))
            .collect(Collectors.toSet());
    boolean few = file.size() <= FEW_LINES;
    for (var name : Words.names(String.join("\n", undoing.lines()))) {
      // A name that the file has before and after is part of the scenery.
      boolean differs =
          lost.contains(name)
              ? !file.changed().after().contains(name)
              : !file.changed().before().contains(name);
      // Of a file that comes or goes whole, every name differs, and only those it defines are its
      // own.
      differs &=
          !(file.changed().isDeleted() || file.changed().isAdded()) || defined.contains(name);
      if (differs || (few && (!wholesale || lost.contains(name) == returned.contains(name)))) {
        undone.addAll(Words.of(name));
      }
      if (differs && name.matches(".*([a-z][A-Z]|[A-Za-z]_[A-Za-z]).*")) {
        identifiers.add(name);
      }
    }
  }
}
