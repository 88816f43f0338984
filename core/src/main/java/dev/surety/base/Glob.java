package dev.surety.base;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/// A path pattern, as in `.gitignore`: `*` stays within a folder, `**` crosses folders, a pattern
/// with no inner slash matches at any depth, and a folder's pattern matches all below it. `{a,b}`
/// matches either.
///
/// The JDK's globs backtrack, and a dozen stars can keep one busy for hours. This one reads the
/// pattern once, keeping every place in the path that it can have reached.
public final class Glob {
  private final String pattern;
  private final String steps;

  public Glob(String pattern) {
    this.pattern = pattern;
    int end = pattern.length();
    while (pattern.startsWith("/", end - 1)) {
      end--;
    }
    var body = pattern.substring(0, end);
    if (body.isEmpty() || body.equals(".")) {
      steps = "**";
    } else if (body.startsWith("/") || body.startsWith("./")) {
      steps = body.substring(body.indexOf('/') + 1);
    } else {
      steps = body.contains("/") ? body : "**/" + body;
    }
    var _ = ends("");
  }

  public static boolean anyMatches(List<Glob> globs, String path) {
    return globs.stream().anyMatch(glob -> glob.matches(path));
  }

  public boolean matches(String path) {
    return ends(path).stream().anyMatch(end -> end == path.length() || path.charAt(end) == '/');
  }

  /// The lengths of the path's beginnings that match.
  private BitSet ends(String path) {
    var reached = BitSet.valueOf(new long[] {1});
    BitSet beforeGroup = null;
    var afterGroup = new BitSet();
    for (int at = 0; at < steps.length(); at = steps.offsetByCodePoints(at, 1)) {
      int step = steps.codePointAt(at);
      if (step == '*') {
        boolean crosses = steps.startsWith("**", at);
        boolean wholeFolders = steps.startsWith("**/", at);
        reached = run(path, reached, crosses, wholeFolders);
        at += wholeFolders ? 2 : crosses ? 1 : 0;
      } else if (step == '{') {
        require(beforeGroup == null, "groups cannot be nested");
        beforeGroup = reached;
        afterGroup = new BitSet();
      } else if (beforeGroup != null && (step == ',' || step == '}')) {
        afterGroup.or(reached);
        reached = step == ',' ? beforeGroup : afterGroup;
        beforeGroup = step == ',' ? beforeGroup : null;
      } else if (step == '[') {
        int close = steps.indexOf(']', at);
        require(close > at + 1, "a [ is empty or never closed");
        var members = steps.substring(at + 1, close);
        reached = one(path, reached, c -> c != '/' && isAmong(members, c));
        at = close;
      } else {
        at += step == '\\' ? 1 : 0;
        require(at < steps.length(), "it ends with a backslash");
        int literal = steps.codePointAt(at);
        reached = one(path, reached, c -> step == '?' ? c != '/' : c == literal);
      }
    }
    require(beforeGroup == null, "a { is never closed");
    return reached;
  }

  private static BitSet one(String path, BitSet from, IntPredicate fits) {
    var next = new BitSet();
    for (int at = from.nextSetBit(0); at >= 0 && at < path.length(); at = from.nextSetBit(at + 1)) {
      if (fits.test(path.codePointAt(at))) {
        next.set(path.offsetByCodePoints(at, 1));
      }
    }
    return next;
  }

  private static BitSet run(String path, BitSet from, boolean crosses, boolean wholeFolders) {
    var next = (BitSet) from.clone();
    boolean running = false;
    for (int at = 0; at < path.length(); at++) {
      boolean slash = path.charAt(at) == '/';
      running = (running || from.get(at)) && (crosses || !slash);
      if (running && (slash || !wholeFolders)) {
        next.set(at + 1);
      }
    }
    return next;
  }

  private static boolean isAmong(String members, int character) {
    boolean negated = members.startsWith("!");
    var listed = members.codePoints().skip(negated ? 1 : 0).toArray();
    for (int i = 0; i < listed.length; i++) {
      int low = listed[i];
      i += i + 2 < listed.length && listed[i + 1] == '-' ? 2 : 0;
      if (character >= low && character <= listed[i]) {
        return !negated;
      }
    }
    return negated;
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new UserError(
          "The path pattern " + pattern + " is not valid: " + otherwise,
          "Write a pattern such as src/billing/** or *.md.");
    }
  }

  @Override
  public String toString() {
    return pattern;
  }
}
