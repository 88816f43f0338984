package dev.surety.rules.revert;

import dev.surety.base.FileRole;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Code;
import dev.surety.rules.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The lines that a change adds and removes in all its files, which tell moved code from lost code.
final class Movements {
  /// A name on more added lines than this is no help in finding where a line went.
  private static final int COMMON = 50;

  private static final Set<String> KEYWORDS =
      Set.of(
          "def",
          "fn",
          "func",
          "function",
          "pub",
          "public",
          "private",
          "static",
          "final",
          "export",
          "return",
          "self",
          "this",
          "const",
          "let",
          "var",
          "void");

  private final Set<String> added = new HashSet<>();
  private final Set<String> removed = new HashSet<>();
  private final Map<String, List<String>> addedByName = new HashMap<>();

  private final Set<String> addedWords;

  Movements(Change change) {
    for (var file : change.files()) {
      if (file.role() == FileRole.LOCK
          || file.role() == FileRole.GENERATED
          || file.role() == FileRole.DOCS) {
        continue;
      }
      // Code that was commented out has not moved.
      var before = Code.withoutComments(file.oldPath(), file.before());
      var after = Code.withoutComments(file.path(), file.after());
      for (var hunk : Hunk.between(before, after)) {
        if (hunk.removed().stream()
            .map(String::stripTrailing)
            .toList()
            .equals(hunk.added().stream().map(String::stripTrailing).toList())) {
          continue;
        }
        hunk.removed().forEach(line -> removed.add(Version.squeeze(line)));
        for (var line : hunk.added()) {
          if (added.add(Version.squeeze(line)) && file.role() != FileRole.TEST) {
            Set.copyOf(Words.names(line))
                .forEach(
                    name -> addedByName.computeIfAbsent(name, _ -> new ArrayList<>()).add(line));
          }
        }
      }
    }
    addedWords = Words.of(addedByName.keySet());
  }

  boolean wasAdded(Version.Line line) {
    return added.contains(line.code());
  }

  boolean wasRemoved(Version.Line line) {
    return removed.contains(line.code());
  }

  /// Whether the added code has two thirds of these words.
  boolean echoes(Set<String> words) {
    return words.size() > 1 && 3 * Words.common(words, addedWords).size() >= 2 * words.size();
  }

  /// Whether the change adds a line much like this one, other than the `excluded` ones.
  boolean wasReworked(Version.Line line, Set<String> excluded) {
    return Words.names(line.text()).stream()
        .map(name -> addedByName.getOrDefault(name, List.of()))
        .filter(lines -> lines.size() <= COMMON)
        .flatMap(List::stream)
        .distinct()
        .anyMatch(other ->
            likeness(line.text(), other) >= 0.6 && !excluded.contains(Version.squeeze(other)));
  }

  private static Set<String> ownNames(String line) {
    var names = new HashSet<>(Words.names(line));
    names.removeIf(KEYWORDS::contains);
    return names.isEmpty() ? Set.copyOf(Words.names(line)) : names;
  }

  /// The share of names that two lines have in common, from 0 to 1.
  static double likeness(String one, String other) {
    var some = ownNames(one);
    var others = ownNames(other);
    return 2.0 * Words.common(some, others).size() / Math.max(1, some.size() + others.size());
  }
}
