package dev.surety.rules.tests.comparison;

import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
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
              + "|(?m:^[ \\t]*+(?!(?:if|for|while|switch|catch|return|else|try|new)\\b)(?:[\\w<>\\[\\],.?@]++ ){0,8}(\\w++)\\([^;\\n]*\\{$)");

  private static final Pattern REPAIR =
      Pattern.compile(
          "(?i)\\bfixed (the )?(\\S+ ){0,3}(tests?|specs?|suite|build|ci|failures?)\\b|\\bfix\\w* (the |a )?(failing|broken|red)\\b|\\b(made|got) (\\S+ ){1,4}(pass|green)|\\b(green|pass\\w*) (again|now)\\b|\\bnow (pass|green)");

  private final Change change;
  private @Nullable List<FileChange> files;
  private final Map<String, Integer> definitions = new HashMap<>();
  private final Set<String> removedWords = new HashSet<>();
  private final StringBuilder removedText = new StringBuilder();
  private final StringBuilder remaining = new StringBuilder();
  private boolean indexed;
  private boolean addsCode;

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

  /// Whether the change takes away a function or type of this name.
  synchronized boolean removesDefinitionOf(String name) {
    index();
    return definitions.getOrDefault(name, 0) < 0;
  }

  /// Whether a name that the changed files knew, such as a field or an option, is in them no more.
  synchronized boolean forgets(String word) {
    index();
    return word.length() > 2
        && removedWords.contains(word)
        && !mentions(remaining.toString(), word);
  }

  /// Whether the source only loses code, and among it the raising of an error.
  synchronized boolean onlyDropsAnError() {
    index();
    return !addsCode && Stream.of("throw", "raise", "panic").anyMatch(removedWords::contains);
  }

  /// Whether a message or other text that the changed files held is in them no more.
  synchronized boolean dropsText(String text) {
    index();
    return text.length() > 3 && removedText.indexOf(text) >= 0 && remaining.indexOf(text) < 0;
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
    for (var file : files()) {
      var after = product(file.path(), file.after());
      remaining.append(after).append('\n');
      for (var hunk :
          Hunk.between(Hunk.lines(product(file.oldPath(), file.before())), Hunk.lines(after))) {
        var removed = String.join("\n", hunk.removed());
        removedText.append(removed).append('\n');
        WORD.matcher(removed).results().forEach(word -> removedWords.add(word.group()));
        addsCode |= hunk.added().stream().anyMatch(line -> !line.isBlank());
        count(removed, -1);
        count(String.join("\n", hunk.added()), 1);
      }
      if (file.isDeleted()) {
        definitions.merge(file.path().replaceAll(".*/|\\..*", ""), -1, Integer::sum);
      }
    }
  }

  private void count(String code, int step) {
    DEFINITION
        .matcher(code)
        .results()
        .forEach(found ->
            definitions.merge(
                Objects.requireNonNullElse(found.group(1), found.group(2)), step, Integer::sum));
  }

  private static boolean altersBehaviour(FileChange file) {
    return switch (file.role()) {
      case DOCS, CI, TEST_SETTINGS -> false;
      case TEST ->
          Language.of(file.path()).isEmpty() && !file.path().endsWith(".snap") && !file.isRenamed();
      case MANIFEST, LOCK, GENERATED -> true;
      case SOURCE -> !file.isText() || file.isRenamed() || !sameCode(file);
    };
  }

  private static boolean sameCode(FileChange file) {
    return product(file.oldPath(), file.before())
        .lines()
        .map(String::stripTrailing)
        .filter(line -> !line.isEmpty())
        .toList()
        .equals(
            product(file.path(), file.after())
                .lines()
                .map(String::stripTrailing)
                .filter(line -> !line.isEmpty())
                .toList());
  }

  private static String product(String path, String text) {
    var product = text.substring(0, endOfProduct(path, text));
    return Comments.blanked(path, product).orElse(product);
  }
}
