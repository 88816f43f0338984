package dev.surety.rules.tests.comparison;

import dev.surety.rules.tests.model.Mark;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/// Finds a test file's own copy of a function that its tests used to take from the source.
final class Shadows {
  private Shadows() {}

  static List<Loss> in(List<Edit> edits, SourceEdits source) {
    var losses = new ArrayList<Loss>();
    for (var edit : edits) {
      var before = edit.before().orElse(null);
      var after = edit.after().orElse(null);
      if (before == null || after == null) {
        continue;
      }
      for (var copy : edit.rewritten()) {
        var name = copy.name();
        if (copy.isTest()
            || !copy.file().equals(after)
            || !SourceEdits.mentions(before.source().text(), name)
            || edits.stream()
                .anyMatch(other -> other.before().flatMap(file -> file.ownHelper(name)).isPresent())
            || before
                .source()
                .text()
                .matches(
                    "(?s).*\\b(def|func|fn|function|const|let|var) "
                        + Pattern.quote(name)
                        + "\\b.*")
            || source.deletions().removesDefinitionOf(name)
            || copy.checks().size() > 1
            || copy.checks().getFirst().assertion().subject().calls().contains(name)) {
          continue;
        }
        var mark =
            new Mark(
                Mark.Effect.FAKED,
                copy.node(),
                "now calls its own copy of `" + name + "`, the very thing it checks");
        before.cases().stream()
            .filter(test -> test.isTest() && test.text().contains(name))
            .filter(test ->
                Collections.indexOfSubList(
                        test.fullName(), copy.fullName().subList(0, copy.fullName().size() - 1))
                    == 0)
            .filter(test ->
                test.checks().stream()
                    .skip(1)
                    .anyMatch(check ->
                        check.assertion().subject().tokens().stream()
                            .limit(2)
                            .toList()
                            .equals(List.of(name, "("))))
            .forEach(test -> losses.add(Loss.marked(test, mark, true)));
      }
    }
    return losses;
  }
}
