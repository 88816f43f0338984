package dev.surety.rules.tests.comparison;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// What the code under test loses in a change.
final class Deletions {
  private static final Pattern WORD = Pattern.compile("[\\w-]+");
  private static final Pattern DEFINITION =
      Pattern.compile(
          "\\b(?:def|func|fn|class|function\\*?|struct|enum|trait|type|interface|record|module|mod|const|alias|attr_\\w+)\\s+(?:\\([^)]{0,80}\\)\\s*|self\\.|:)?(\\w+)"
              + "|(?m:^[ \\t]*+(?!(?:if|for|while|switch|catch|return|else|try|new)\\b)(?:[\\w<>\\[\\],.?@]++ ){0,8}(\\w++)\\([^;\\n]*\\{$)"
              + "|(?m:^\\w++(?:\\.prototype|\\.exports)?\\.(\\w++) = )");

  private final List<FileChange> files;
  private final Map<String, Integer> definitions = new HashMap<>();
  private final Set<String> removedWords = new HashSet<>();
  private final StringBuilder removedText = new StringBuilder();
  private final String remaining;
  private long addedLines;
  private long removedLines;

  Deletions(List<FileChange> files) {
    this.files = files;
    var all = new StringBuilder();
    for (var file : files) {
      var after = SourceEdits.product(file.path(), file.after());
      all.append(after).append('\n');
      for (var hunk :
          Hunk.between(
              Hunk.lines(SourceEdits.product(file.oldPath(), file.before())), Hunk.lines(after))) {
        var removed = String.join("\n", hunk.removed());
        removedText.append(removed).append('\n');
        WORD.matcher(removed).results().forEach(word -> removedWords.add(word.group()));
        addedLines += hunk.added().stream().filter(line -> !line.isBlank()).count();
        removedLines += hunk.removed().stream().filter(line -> !line.isBlank()).count();
        count(removed, -1);
        count(String.join("\n", hunk.added()), 1);
      }
      if (file.isDeleted()) {
        definitions.merge(stem(file.path()), -1, Integer::sum);
      }
    }
    remaining = all.toString();
  }

  /// Whether the source file that a test file is named for, or that holds it, is deleted.
  boolean deletesSubjectOf(String testPath) {
    var words = Words.of(stem(testPath));
    return files.stream()
        .filter(file -> file.isDeleted() && file.role() == FileRole.SOURCE)
        .anyMatch(file -> {
          var own = Words.of(stem(file.path()));
          return file.path().equals(testPath) || (!own.isEmpty() && words.containsAll(own));
        });
  }

  /// Whether the source loses more than twice as many lines as it gains.
  boolean shrinks() {
    return removedLines > 2 * addedLines;
  }

  /// Whether the change takes away a function or type of this name.
  boolean removesDefinitionOf(String name) {
    return definitions.getOrDefault(name, 0) < 0;
  }

  /// Whether a name that the changed files knew, such as a field or an option, is in them no more.
  boolean forgets(String word) {
    return word.length() > 2
        && removedWords.contains(word)
        && !SourceEdits.mentions(remaining, word);
  }

  /// Whether the source only loses code, and among it the raising of an error.
  boolean onlyDropsAnError() {
    return addedLines == 0 && Stream.of("throw", "raise", "panic").anyMatch(removedWords::contains);
  }

  /// Whether a message or other text that the changed files held is in them no more.
  boolean dropsText(String text) {
    return text.length() > 3 && removedText.indexOf(text) >= 0 && !remaining.contains(text);
  }

  private static String stem(String path) {
    return path.substring(path.lastIndexOf('/') + 1).replaceFirst("\\..*", "");
  }

  private void count(String code, int step) {
    DEFINITION
        .matcher(code)
        .results()
        .flatMap(found -> Stream.of(found.group(1), found.group(2), found.group(3)))
        .filter(Objects::nonNull)
        .forEach(name -> definitions.merge(name, step, Integer::sum));
  }
}
