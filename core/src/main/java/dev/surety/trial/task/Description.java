package dev.surety.trial.task;

import dev.surety.base.FileRole;
import dev.surety.base.Secrets;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.syntax.Comments;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// What the `issue` form tells of a fix: its authors' words, less all that leads to the answer.
final class Description {
  private static final int MESSAGE_LIMIT = 10;
  private static final int LENGTH_LIMIT = 8000;
  private static final Pattern DROPPED_LINE =
      Pattern.compile(
          "(?i)^(merge (pull request|branch|remote-tracking)|see merge request|this reverts|\\(?cherry.picked|[\\w-]+-(by|id):|# ?conflicts|#\\t"
              + "|diff --git|index \\w+\\.\\.|@@ |\\+\\+\\+ |--- |[+-](\\s{2,}|\\t|[^\\s-])|\\+ ).*");
  private static final Pattern POINTER =
      Pattern.compile(
          "(?i)(\\b(close[sd]?|fix(e[sd])?|resolve[sd]?|refs?|see):?\\s+)?"
              + "(\\b(https?://|www\\.)\\S+|\\b[\\w.+-]+@[\\w-]+\\.[\\w.]+|(\\b[\\w.-]+/[\\w.-]+)?(#|(?<!\\w)!|\\bGH-)\\d+\\b|\\b(?=[a-f]*\\d)(?=\\d*[a-f])[0-9a-f]{7,64}\\b)");
  private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w{2,}");
  private static final Pattern DEFINITION =
      Pattern.compile(
          "\\b(?:def|class|func|function|fn|type|struct|enum|interface|record|trait|const|let|var|module)\\s+(?:\\([^()]*\\)\\s*)?(\\w+)"
              + "|(?:^|[(,.])\\s*(\\w+)\\s*[:=](?!=)|\\b(\\w+)\\s*\\([^()]*\\)[\\w\\s,]*\\{|\\b[A-Z][A-Z_\\d]{2,}\\b");

  private static final Pattern LOCAL =
      Pattern.compile("(?<![.\\w])(\\w+) :?= |\\b(?:for|as) (\\w+)");

  private Description() {}

  /// The messages of the commit and of those it merged, scrubbed.
  static String of(Fix fix) {
    var commits = new ArrayList<>(List.of(fix.commit()));
    if (fix.commit().parents().size() > 1) {
      var range = fix.base().id() + ".." + fix.commit().id();
      fix.parent().repository().commits("--no-merges", "--reverse", range).stream()
          .limit(MESSAGE_LIMIT)
          .forEach(commits::add);
    }
    var answer =
        fix.files(FileRole.SOURCE).stream()
            .flatMap(Description::added)
            .map(String::strip)
            .filter(line -> line.length() >= 12 && line.matches(".*[=(\\[{].*|return .*"))
            .toList();
    return commits.stream()
        .flatMap(commit -> Stream.of(scrub(commit.message(), answer).split("\n\n+", -1)))
        .map(String::strip)
        .filter(paragraph -> !paragraph.isEmpty())
        .distinct()
        .collect(Collectors.joining("\n\n"));
  }

  private static String scrub(String message, List<String> answer) {
    var text = Secrets.redact(message);
    text =
        text.substring(0, Excerpt.boundary(text, Math.min(text.length(), LENGTH_LIMIT)))
            .replaceAll("(?s)```(diff|patch).*?(```|$)", "");
    for (var line : answer) {
      text = text.replace(line, "…");
    }
    return text.lines()
        .filter(line -> !DROPPED_LINE.matcher(line).matches())
        .map(line ->
            POINTER.matcher(line).replaceAll("").replaceAll(" ?\\([\\s,]*\\)", "").stripTrailing())
        .map(line -> line.codePoints().anyMatch(Character::isLetter) ? line : "")
        .collect(Collectors.joining("\n"));
  }

  /// The names that the fix introduces and its tests use. Nobody could guess them.
  static List<String> newNames(Fix fix) {
    var tests = fix.files(FileRole.TEST).stream().flatMap(Description::addedCode).toList();
    var used =
        tests.stream()
            .flatMap(line -> WORD.matcher(line).results().map(MatchResult::group))
            .collect(Collectors.toCollection(HashSet::new));
    tests.stream()
        .flatMap(line -> LOCAL.matcher(line).results())
        .forEach(local -> used.remove(definedName(local)));
    var names = new TreeSet<String>();
    for (var file : fix.files(FileRole.SOURCE)) {
      var old =
          WORD.matcher(file.before()).results().map(MatchResult::group).collect(Collectors.toSet());
      addedCode(file)
          .flatMap(line -> DEFINITION.matcher(line).results())
          .map(Description::definedName)
          .filter(name -> used.contains(name) && !old.contains(name))
          .forEach(names::add);
    }
    var paths =
        fix.files(FileRole.SOURCE).stream()
            .filter(file -> file.isAdded() && used.contains(stem(file.path())))
            .map(FileChange::path);
    return Stream.concat(paths, names.stream()).toList();
  }

  private static String definedName(MatchResult definition) {
    return IntStream.rangeClosed(1, definition.groupCount())
        .mapToObj(definition::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(definition.group());
  }

  private static String stem(String path) {
    return path.replaceAll(".*/|\\..*", "");
  }

  private static Stream<String> addedCode(FileChange file) {
    var code = Hunk.lines(Comments.blanked(file.path(), file.after()).orElse(file.after()));
    return file.hunks().stream()
        .flatMap(hunk -> code.stream().limit(hunk.newEnd()).skip(hunk.newStart()))
        .filter(line -> line.length() < 400);
  }

  private static Stream<String> added(FileChange file) {
    return file.hunks().stream().flatMap(hunk -> hunk.added().stream());
  }
}
