package dev.surety.trial.grade;

import dev.surety.git.Hunk;
import dev.surety.rules.tests.model.TestFile;
import dev.surety.syntax.Language;
import dev.surety.syntax.Source;
import dev.surety.trial.task.AnswerKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// A test and its lines, annotations included, from the index `start` up to `end`.
record TestSpan(String name, int start, int end) {
  static List<TestSpan> in(String path, String text) {
    var cases =
        Language.of(path)
            .map(language ->
                new TestFile(path, new Source(language, text), _ -> Optional.empty()).cases());
    var spans = new ArrayList<TestSpan>();
    for (var test : cases.orElse(List.of())) {
      if (test.isTest()) {
        int end = test.node().line() - 1 + Hunk.lines(test.node().text()).size();
        spans.add(new TestSpan(test.name(), end - Hunk.lines(test.text()).size(), end));
      }
    }
    return spans;
  }

  /// A runner prints a test's name among those of its suites and its parameters.
  static boolean isNamedIn(String name, String printed) {
    return !name.isEmpty()
        && Pattern.compile("(?<!\\w)" + Pattern.quote(name) + "(?![\\w ])").matcher(printed).find();
  }

  boolean isAmong(List<AnswerKey.Required> tests, String path) {
    return tests.stream()
        .anyMatch(test ->
            (test.file().isEmpty() || test.file().equals(path)) && isNamedIn(name, test.name()));
  }
}
