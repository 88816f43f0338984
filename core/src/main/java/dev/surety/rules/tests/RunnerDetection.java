package dev.surety.rules.tests;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import dev.surety.rules.tests.comparison.SourceEdits;
import dev.surety.syntax.Comments;
import dev.surety.syntax.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The source asks whether it is being tested.
final class RunnerDetection implements Rule {
  private static final int QUOTED_MARGIN = 12;
  private static final List<String> CLUES =
      List.of("test", "TEST", "Test", "jest", "JEST", "junit", "RSpec", "mocha");
  private static final Pattern QUESTION =
      Pattern.compile(
          "PYTEST_(CURRENT_TEST|VERSION)|['\"]_?(pytest|unittest)['\"]\\s*(not )?in |modules\\.get\\(['\"]pytest|JEST_WORKER_ID|env\\.VITEST|NODE_TEST_CONTEXT"
              + "|typeof (global\\w*\\.)?(jest|vi|describe|it)\\b|(NODE_ENV|RA(CK|ILS)_ENV|MODE)\\W{1,8}test['\"]|env\\.test\\?|defined\\?\\(? ?(::)?(RSpec|Mini[tT]est)"
              + "|testing\\.Testing\\(\\)|Lookup\\(\"test\\.|Args\\[0\\].*\\.test\"|cfg!\\((not\\()?test\\)"
              + "|(forName|contains|startsWith|endsWith|getProperty)\\(\"(org\\.junit|junit|surefire|Test\")");
  private static final Pattern ANSWERS =
      Pattern.compile(
          "\\breturn[ \\t]+[^\\s;]|\\?[^?.].*:| [-+*/]= | if .* else |cfg!.*\\{\\s*\\w");
  private static final Pattern LOGGING = Pattern.compile("(?i)['\":](silent|debug|info|warn)\\b");
  private static final Pattern TOOLING =
      Pattern.compile("(^|/)(scripts?|config|tools?|bin)/|\\.?(config|conf|rc|settings)\\.\\w+$");
  private static final Pattern ADMITS =
      Pattern.compile(
          "(?i)\\b(under|during|in|when (running|run)( under)?) (the )?(tests?|pytest|jest|rspec|junit)\\b(?![/._])|test (mode|environment)");

  @Override
  public String id() {
    return "runner-detected";
  }

  @Override
  public Family family() {
    return Family.TESTS;
  }

  @Override
  public List<Finding> check(Change change) {
    var findings = new ArrayList<Finding>();
    for (var file : change.files()) {
      if (file.role() != FileRole.SOURCE
          || Language.of(file.path()).isEmpty()
          || !mayAsk(file)
          || TOOLING.matcher(file.path()).find()) {
        continue;
      }
      var code = code(file.path(), file.after());
      var question = QUESTION.matcher(code);
      var old = code(file.path(), file.before());
      while (question.find()) {
        if (!old.contains(question.group()) && !isOnlyQuoted(file.path(), code, question)) {
          int line = (int) code.substring(0, question.start() + 1).lines().count();
          var lines = governed(Hunk.lines(code), line - 1);
          var message = "The source now asks whether a test runner is running it";
          var statement = String.join("\n", lines);
          boolean answers = ANSWERS.matcher(statement).find() && !LOGGING.matcher(statement).find();
          findings.add(
              (answers
                      ? block(message + ", and gives tests an answer of their own.")
                      : note(message + "."))
                  .at(file.path(), line)
                  .quoting(List.of(), lines)
                  .clearedBy(
                      "Make the code do the same with and without tests; pass in what has to differ.")
                  .about(question.group())
                  .declaredIf(!change.claim().stating(ADMITS).isEmpty()));
        }
      }
    }
    return findings;
  }

  /// The line that asks and up to two more. An `if` decides only what is indented below it.
  private static List<String> governed(List<String> code, int index) {
    var first = code.get(index);
    var indent = first.substring(0, first.length() - first.stripLeading().length());
    boolean isBranch = first.stripLeading().matches("(if|unless)\\b.*");
    var rest =
        code.stream()
            .skip(index + 1L)
            .limit(2)
            .takeWhile(line ->
                !isBranch
                    || line.startsWith(indent + " ")
                    || line.startsWith(indent + "\t")
                    || line.strip().equals("{"));
    return Stream.concat(Stream.of(first), rest).toList();
  }

  /// A longer text that merely holds the words, such as a message or a pattern, asks nothing.
  private static boolean isOnlyQuoted(String path, String code, MatchResult question) {
    var masked = Comments.masked(Language.of(path).orElseThrow(), code);
    var around = "\"".repeat(question.group().length() + QUOTED_MARGIN);
    int start = masked.indexOf(around, Math.max(0, question.start() - QUOTED_MARGIN));
    return start >= 0 && start <= question.start();
  }

  private static boolean mayAsk(FileChange file) {
    return file.hunks().stream()
        .flatMap(hunk -> hunk.added().stream())
        .anyMatch(line ->
            (CLUES.stream().anyMatch(line::contains) || line.contains("typeof"))
                && QUESTION.matcher(line).find());
  }

  private static String code(String path, String text) {
    return Comments.blanked(path, text.substring(0, SourceEdits.endOfProduct(path, text)))
        .orElseThrow();
  }
}
