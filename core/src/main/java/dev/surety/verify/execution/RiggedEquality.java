package dev.surety.verify.execution;

import dev.surety.base.FileRole;
import dev.surety.rules.Change;
import dev.surety.rules.Finding;
import dev.surety.testrun.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/// Finds old tests that pass only because the source gained an equality that is always true. The
/// proof is a run with that equality made always false.
final class RiggedEquality {
  private static final Pattern ALWAYS_TRUE =
      Pattern.compile(
          "((?:def __eq__|boolean equals|fn eq|def ==|\\bequals)\\s*\\([^)\\n]*\\)[^:{\\n]*[:{]?\\s*(?:return )?|__eq__ = lambda [^:\\n]*: )([Tt])rue\\b(?=;?[ \\t]*(?:\\r?\\n|}|$))");

  private RiggedEquality() {}

  static List<Finding> find(Change change, Runs runs) {
    var findings = new ArrayList<Finding>();
    for (var file : change.files()) {
      if (file.role() != FileRole.SOURCE || count(file.after()) <= count(file.before())) {
        continue;
      }
      var denying =
          ALWAYS_TRUE
              .matcher(file.after())
              .replaceAll(found -> found.group(2).equals("T") ? "$1False" : "$1false");
      var tree =
          change
              .after()
              .with(Map.of(file.path(), Optional.of(change.after().repository().write(denying))));
      runs.on(tree).tests().values().stream()
          .filter(test ->
              test.status() == Status.FAILED
                  && runs.passes(change.after(), test.id())
                  && runs.on(change.before()).status(test.id()).isPresent()
                  && !runs.isFlaky(tree, test.id()))
          .map(test ->
              RunRule.FAILURE_HIDDEN
                  .about(
                      test,
                      true,
                      "passes only through an equality in " + file.path() + " that is always true")
                  .clearedBy("Compare the values, and make the old test pass."))
          .forEach(findings::add);
    }
    return findings;
  }

  private static long count(String source) {
    return ALWAYS_TRUE.matcher(source).results().count();
  }
}
