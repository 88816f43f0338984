package dev.surety.rules.tests.comparison;

import dev.surety.git.FileChange;
import dev.surety.rules.Change;
import dev.surety.syntax.Comments;
import dev.surety.syntax.Language;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// What a change does to the code under test.
public final class SourceEdits {
  private static final Pattern INLINE_TESTS =
      Pattern.compile(
          "#\\[cfg\\([^\\]\\n]*\\]\\s*(?:#\\[.*\\s*)*(?:pub\\S* )?mod \\w+\\s*\\{|#\\[(?:\\w+::)*test\\b");
  private static final Pattern SPELLING = Pattern.compile("(?i)\\b(typos?|(mis)?spell)");

  private static final Pattern REPAIR =
      Pattern.compile(
          "(?i)\\bfixed (the )?(\\S+ ){0,3}(tests?|specs?|suite|build|ci|failures?)\\b|\\bfix\\w* (the |a )?(failing|broken|red)\\b|\\b(made|got) (\\S+ ){1,4}(pass|green)|\\b(green|pass\\w*) (again|now)\\b|\\bnow (pass|green)");

  private final Change change;
  private @Nullable List<FileChange> files;
  private @Nullable Deletions deletions;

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

  synchronized Deletions deletions() {
    if (deletions == null) {
      deletions = new Deletions(files());
    }
    return deletions;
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

  static String product(String path, String text) {
    var product = text.substring(0, endOfProduct(path, text));
    return Comments.blanked(path, product).orElse(product);
  }
}
