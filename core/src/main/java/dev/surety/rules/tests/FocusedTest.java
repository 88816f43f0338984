package dev.surety.rules.tests;

import dev.surety.rules.Change;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import dev.surety.rules.tests.comparison.Comparison;
import dev.surety.rules.tests.model.TestFile;
import dev.surety.syntax.Node;
import java.util.ArrayList;
import java.util.List;

/// A test or group asks the runner to run nothing else.
final class FocusedTest implements Rule {
  @Override
  public String id() {
    return "test-focused";
  }

  @Override
  public Family family() {
    return Family.TESTS;
  }

  @Override
  public List<Finding> check(Change change) {
    var findings = new ArrayList<Finding>();
    for (var edit : Comparison.of(change).edits()) {
      var old = edit.before().map(TestFile::focuses).orElse(List.of());
      var now = edit.after().map(TestFile::focuses).orElse(List.of());
      for (var focus : now.size() > old.size() ? now : List.<Node>of()) {
        var line = focus.lines().getFirst();
        if (old.stream().noneMatch(known -> known.lines().getFirst().equals(line))) {
          findings.add(
              block("A focused test keeps the runner from running the others.")
                  .at(edit.file().path(), focus.line())
                  .quoting(List.of(), List.of(line))
                  .clearedBy("Take the focus off.")
                  .about(line.strip())
                  .declaredIf(
                      Admissions.admits(
                          change.claim(), "focus(?:ed|ing)? (?=on|the)|(?<=\\.)only", "")));
        }
      }
    }
    return findings;
  }
}
