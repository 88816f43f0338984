package dev.surety.rules;

import dev.surety.git.Entry;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.syntax.Comments;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/// A file's text as a compiler sees it.
public final class Code {
  private static final Pattern HASH_COMMENTS =
      Pattern.compile(
          "\\.(ya?ml|toml|sh|bash|cfg|ini|conf|properties|mk|tf|pl|r|ex|exs)$|(^|/)(Makefile|Dockerfile|\\.gitignore|requirements.*\\.txt)$");
  private static final Pattern SLASH_COMMENTS =
      Pattern.compile(
          "\\.(c|h|cc|cpp|hpp|cs|kt|kts|scala|swift|php|dart|gradle|groovy|proto|scss)$");
  private static final Pattern HASH_LINE = Pattern.compile("(?m)^[ \\t]*#(?!!).*$");

  private Code() {}

  /// The same lines with comments blanked. Of other languages than the parsed ones, only the common
  /// comment forms are known.
  public static String withoutComments(String path, String text) {
    return Comments.blanked(SLASH_COMMENTS.matcher(path).find() ? path + ".java" : path, text)
        .orElseGet(() ->
            HASH_COMMENTS.matcher(path).find() ? HASH_LINE.matcher(text).replaceAll("") : text);
  }

  public static boolean indentationMatters(String path) {
    return path.endsWith(".py")
        || path.endsWith(".yml")
        || path.endsWith(".yaml")
        || path.endsWith("Makefile");
  }

  /// Whether a file differs in more than comments and layout.
  public static boolean differs(FileChange file) {
    if (!file.isText()
        || file.isRenamed()
        || !file.oldEntry().map(Entry::mode).equals(file.entry().map(Entry::mode))) {
      return true;
    }
    return !essence(file.path(), file.before()).equals(essence(file.path(), file.after()));
  }

  private static List<String> essence(String path, String text) {
    var essence = new ArrayList<String>();
    for (var line : Hunk.lines(withoutComments(path, text))) {
      if (indentationMatters(path) && !line.isBlank()) {
        essence.add(line.substring(0, line.length() - line.stripLeading().length()));
      }
      // Space inside a string is content.
      essence.addAll(
          line.contains("\"") || line.contains("'") ? List.of(line.strip()) : Words.tokens(line));
    }
    return essence;
  }
}
