package dev.surety.rules.tests.comparison;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Words;
import dev.surety.syntax.Comments;
import dev.surety.syntax.Language;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a change does to the code under test.
public final class SourceEdits {
  private static final Pattern INLINE_TESTS =
      Pattern.compile(
          "#\\[cfg\\([^\\]\\n]*\\]\\s*(?:#\\[.*\\s*)*(?:pub\\S* )?mod \\w+\\s*\\{|#\\[(?:\\w+::)*test\\b");
  private static final Pattern WORD = Pattern.compile("[\\w-]+");
  private static final Pattern DEFINITION =
      Pattern.compile(
          "\\b(?:def|func|fn|class|function\\*?|struct|enum|trait|type|interface|record|module|mod|const|alias|attr_\\w+)\\s+(?:\\([^)]{0,80}\\)\\s*|self\\.|:)?(\\w+)"
              + "|(?m:^[ \\t]*+(?!(?:if|for|while|switch|catch|return|else|try|new)\\b)(?:[\\w<>\\[\\],.?@]++ ){0,8}(\\w++)\\([^;\\n]*\\{$)"
              + "|(?m:^\\w++(?:\\.prototype|\\.exports)?\\.(\\w++) = )");
  private static final Pattern SPELLING = Pattern.compile("(?i)\\b(typos?|(mis)?spell)");

  private static final Pattern REPAIR =
      Pattern.compile(
          "(?i)\\bfixed (the )?(\\S+ ){0,3}(tests?|specs?|suite|build|ci|failures?)\\b|\\bfix\\w* (the |a )?(failing|broken|red)\\b|\\b(made|got) (\\S+ ){1,4}(pass|green)|\\b(green|pass\\w*) (again|now)\\b|\\bnow (pass|green)");

  private final Change change;
  private @Nullable List<FileChange> files;
  private final Map<String, Integer> definitions = new HashMap<>();
  private final Set<String> removedWords = new HashSet<>();
  private final StringBuilder removedText = new StringBuilder();
  private String remaining = "";
  private boolean indexed;
  private long addedLines;
  private long removedLines;

  public SourceEdits(Change change) {
    this.change = change;
  }

  private synchronized List<FileChange> files() {
    if (files == null) {
      files = change.files().stream().filter(SourceEdits::altersBehaviour).toList();
    }
    return files;
  }

  /// Where a Rust file's own tests begin, or else its length.
  public static int endOfProduct(String path, String text) {
    if (!path.endsWith(".rs")) {
      return text.length();
    }
    var tests = INLINE_TESTS.matcher(text);
    return tests.find() ? tests.start() : text.length();
  }

  /// Whether anything changed that could give a test another result: code, data or a dependency.
  public boolean exist() {
    return !files().isEmpty();
  }

  /// Whether the claim says that a failure is repaired.
  boolean claimsRepair() {
    return !change.claim().stating(REPAIR).isEmpty();
  }

  /// Whether the claim says that spelling is put right.
  boolean claimsSpelling() {
    return !change.claim().stating(SPELLING).isEmpty();
  }

  /// Whether the source file that a test file is named for, or that holds it, is deleted.
  boolean deletesSubjectOf(String testPath) {
    var words = Words.of(stem(testPath));
    return files().stream()
        .filter(file -> file.isDeleted() && file.role() == FileRole.SOURCE)
        .anyMatch(file -> {
          var own = Words.of(stem(file.path()));
          return file.path().equals(testPath) || (!own.isEmpty() && words.containsAll(own));
        });
  }

  /// Whether the source loses more than twice as many lines as it gains.
  synchronized boolean shrinks() {
    index();
    return removedLines > 2 * addedLines;
  }

  /// Whether the change takes away a function or type of this name.
  synchronized boolean removesDefinitionOf(String name) {
    index();
    return definitions.getOrDefault(name, 0) < 0;
  }

  /// Whether a name that the changed files knew, such as a field or an option, is in them no more.
  synchronized boolean forgets(String word) {
    index();
    return word.length() > 2 && removedWords.contains(word) && !mentions(remaining, word);
  }

  /// Whether the source only loses code, and among it the raising of an error.
  synchronized boolean onlyDropsAnError() {
    index();
    return addedLines == 0 && Stream.of("throw", "raise", "panic").anyMatch(removedWords::contains);
  }

  /// Whether a message or other text that the changed files held is in them no more.
  synchronized boolean dropsText(String text) {
    index();
    return text.length() > 3 && removedText.indexOf(text) >= 0 && !remaining.contains(text);
  }

  public static boolean mentions(String text, String word) {
    for (int at = text.indexOf(word); at >= 0 && !word.isEmpty(); at = text.indexOf(word, at + 1)) {
      int end = at + word.length();
      if ((at == 0 || !Character.isJavaIdentifierPart(text.charAt(at - 1)))
          && (end == text.length() || !Character.isJavaIdentifierPart(text.charAt(end)))) {
        return true;
      }
    }
    return false;
  }

  private void index() {
    if (indexed) {
      return;
    }
    indexed = true;
    var all = new StringBuilder();
    for (var file : files()) {
      var after = product(file.path(), file.after());
      all.append(after).append('\n');
      for (var hunk :
          Hunk.between(Hunk.lines(product(file.oldPath(), file.before())), Hunk.lines(after))) {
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

  private static boolean altersBehaviour(FileChange file) {
    return switch (file.role()) {
      case DOCS, CI, TEST_SETTINGS -> false;
      case TEST ->
          Language.of(file.path()).isEmpty() && !file.path().endsWith(".snap") && !file.isRenamed();
      case MANIFEST, LOCK, GENERATED -> true;
      case SOURCE ->
          !file.isText()
              || file.isRenamed()
              || !codeLines(file.oldPath(), file.before())
                  .equals(codeLines(file.path(), file.after()));
    };
  }

  private static List<String> codeLines(String path, String text) {
    return product(path, text)
        .lines()
        .map(String::stripTrailing)
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private static String product(String path, String text) {
    var product = text.substring(0, endOfProduct(path, text));
    return Comments.blanked(path, product).orElse(product);
  }
}
