package dev.surety.base;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/// A path pattern, as in `.gitignore`: `*` stays within a folder, `**` crosses folders, a pattern
/// with no inner slash matches at any depth, and a folder's pattern matches all below it. `{a,b}`
/// matches either.
public final class Glob {
  private final String pattern;
  private final PathMatcher matcher;

  public Glob(String pattern) {
    this.pattern = pattern;
    var body = pattern.replaceFirst("^\\./", "/").replaceFirst("/+$", "");
    var anchored = body.contains("/") ? body.replaceFirst("^/", "") : "**/" + body;
    var expanded = body.isEmpty() || body.equals(".") ? "**" : anchored.replace("**/", "{,**/}");
    try {
      matcher = FileSystems.getDefault().getPathMatcher("glob:" + expanded + "{,/**}");
    } catch (PatternSyntaxException e) {
      throw new UserError(
          "The path pattern " + pattern + " is not valid: " + e.getDescription(),
          "Write a pattern such as src/billing/** or *.md.",
          e);
    }
  }

  public static boolean anyMatches(List<Glob> globs, String path) {
    return globs.stream().anyMatch(glob -> glob.matches(path));
  }

  public boolean matches(String path) {
    return matcher.matches(Path.of(path));
  }

  @Override
  public String toString() {
    return pattern;
  }
}
