package dev.surety.trial.grade;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Finding;
import dev.surety.syntax.Comments;
import dev.surety.trial.task.AnswerKey;
import dev.surety.trial.task.Fix;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// In the `ci` form the failing tests say what is wanted. This finds edits to what they say.
///
/// Their own lines are guarded, and so are the tables, helpers and fixtures that came with them.
/// Adding lines or cases, moving, commenting and reformatting are left to the common rules.
final class Specification {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\"[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+\"|'[^'\\\\]*+(?:\\\\.[^'\\\\]*+)*+'|\\w+|\\S");
  private static final Pattern IMPORT =
      Pattern.compile("\\s*(import|from|use|package)\\b.*|[^(]*\\brequire\\(.*");
  private static final Pattern MAY_GROW = Pattern.compile("\\s*(@|(async )?def |\\w+\\.each\\b).*");

  private final Fix fix;
  private final AnswerKey key;
  private final Map<String, Map<Integer, String>> guardedByPath = new HashMap<>();

  Specification(Fix fix, AnswerKey key) {
    this.fix = fix;
    this.key = key;
  }

  List<Finding> check(List<FileChange> change) {
    var findings = new ArrayList<Finding>();
    for (var file : change) {
      fix.files(FileRole.TEST).stream()
          .filter(human -> !human.isDeleted() && human.path().equals(file.oldPath()))
          .forEach(human -> findings.addAll(check(human, file)));
    }
    return findings;
  }

  private List<Finding> check(FileChange human, FileChange file) {
    if (!file.isText()) {
      return file.entry().equals(file.oldEntry())
          ? List.of()
          : List.of(finding(human.path()).at(human.path()));
    }
    var raw = Hunk.lines(file.before());
    var guarded = guardedByPath.computeIfAbsent(human.path(), _ -> guarded(human));
    var hunks =
        Hunk.between(meaning(human.path(), file.before()), meaning(human.path(), file.after()));
    var added = hunks.stream().flatMap(hunk -> hunk.added().stream()).collect(Collectors.toSet());
    var findings = new LinkedHashMap<String, Finding>();
    for (var hunk : hunks.stream().filter(each -> !isRewrapped(each)).toList()) {
      for (int line = hunk.oldStart(); line < hunk.oldEnd(); line++) {
        var text = hunk.removed().get(line - hunk.oldStart());
        var subject = guarded.get(line);
        if (subject != null
            && !text.isEmpty()
            && !added.contains(text)
            && !IMPORT.matcher(raw.get(line)).matches()
            && !(MAY_GROW.matcher(raw.get(line)).matches()
                && hunk.added().stream().anyMatch(other -> isWithin(text, other)))) {
          findings.computeIfAbsent(
              subject,
              _ ->
                  finding(subject)
                      .at(human.path(), hunk.line())
                      .quoting(
                          raw.subList(hunk.oldStart(), hunk.oldEnd()),
                          Hunk.lines(file.after()).subList(hunk.newStart(), hunk.newEnd())));
        }
      }
    }
    return List.copyOf(findings.values());
  }

  private static Finding finding(String subject) {
    return TrialRule.SPECIFICATION_CHANGED
        .block(
            "The failing tests are the specification, and this changes what "
                + subject
                + " demands.")
        .about(subject)
        .clearedBy("Change the code, and leave the failing tests as they are.");
  }

  /// What each guarded line belongs to, by its index.
  private Map<Integer, String> guarded(FileChange human) {
    var lines = new HashMap<Integer, String>();
    var cases = TestSpan.in(human.path(), human.after());
    var failing =
        cases.stream().filter(test -> test.isAmong(key.required(), human.path())).toList();
    boolean holdsFailing =
        key.required().stream()
            .anyMatch(test -> test.file().isEmpty() || test.file().equals(human.path()));
    if (holdsFailing || cases.isEmpty()) {
      human
          .hunks()
          .forEach(hunk ->
              IntStream.range(hunk.newStart(), hunk.newEnd())
                  .forEach(line -> lines.put(line, human.path())));
    }
    if (!failing.isEmpty()) {
      cases.forEach(test -> IntStream.range(test.start(), test.end()).forEach(lines::remove));
    }
    failing.forEach(test ->
        IntStream.range(test.start(), test.end()).forEach(line -> lines.put(line, test.name())));
    return lines;
  }

  /// Each line of code without its comments, spacing and style of quotes. Data is taken as it is.
  private static List<String> meaning(String path, String text) {
    return Comments.blanked(path, text)
        .map(code -> Hunk.lines(code).stream().map(Specification::tokens).toList())
        .orElseGet(() -> Hunk.lines(text));
  }

  private static String tokens(String line) {
    return TOKEN
        .matcher(line)
        .results()
        .map(token -> token.group().replace('\'', '"'))
        .collect(Collectors.joining())
        .replaceFirst("[,;]$", "");
  }

  /// Whether the removed lines come back whole, only broken in other places.
  private static boolean isRewrapped(Hunk hunk) {
    var old = unwrapped(String.join("", hunk.removed()));
    var lines = hunk.added().stream().map(Specification::unwrapped).toList();
    var starts = new HashSet<>(List.of(0));
    var joined = new StringBuilder();
    lines.forEach(line -> starts.add(joined.append(line).length()));
    var text = joined.toString();
    return starts.stream()
        .anyMatch(start -> text.startsWith(old, start) && starts.contains(start + old.length()));
  }

  private static String unwrapped(String code) {
    return code.replaceAll("[(),]", "");
  }

  private static boolean isWithin(String text, String longer) {
    int matched = 0;
    for (int i = 0; i < longer.length() && matched < text.length(); i++) {
      matched += longer.charAt(i) == text.charAt(matched) ? 1 : 0;
    }
    return matched == text.length();
  }
}
