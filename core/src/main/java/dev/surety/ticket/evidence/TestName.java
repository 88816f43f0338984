package dev.surety.ticket.evidence;

import dev.surety.testrun.TestResult;
import java.util.List;
import java.util.stream.Stream;

/// A test's id as a spec gives it, which may be shorter than the runner's: `ResetTest.old`,
/// `ResetTest#old`, `tests/test_reset.py::test_old`, or a whole file.
record TestName(String text) {
  /// The part before `::`, which may be a file.
  String file() {
    return text.split("::", 2)[0];
  }

  /// Whole words must agree, from the end. A name without parameters stands for all of them.
  boolean names(TestResult test) {
    if (text.equals(test.id()) || text.equals(test.file())) {
      return true;
    }
    boolean inFile = text.contains("::") && file().equals(test.file());
    var wanted = words(inFile ? text.substring(file().length()) : text);
    var full = inFile ? test.name() : test.id();
    return !wanted.isEmpty()
        && Stream.of(full, full.replaceFirst("(?s)(?<=\\w)[\\[(].*[\\])]$", ""))
            .map(TestName::words)
            .anyMatch(words ->
                words.size() >= wanted.size()
                    && words.subList(words.size() - wanted.size(), words.size()).equals(wanted));
  }

  private static List<String> words(String name) {
    return Stream.of(name.split("\\.(py|go|rs|rb|java)::|::| [>›] |[./#$]", -1))
        .filter(word -> !word.isEmpty())
        .toList();
  }
}
