package dev.surety.cli.test;

import dev.surety.base.Plural;
import dev.surety.base.Scratch;
import dev.surety.cli.Invocation;
import dev.surety.git.Checkout;
import dev.surety.testrun.Detected;
import java.util.List;

/// The test runner that the repository would use, and whether its programs are there.
final class TestsCheckup implements Checkup {
  @Override
  public List<Diagnosis> examine(Invocation call) {
    try (var scratch = Scratch.create();
        var view = call.repository().writingObjectsTo(scratch.path())) {
      var tree = view.isBare() ? view.tree("HEAD") : Checkout.working(view);
      return List.of(
          Detected.in(tree, call.host(), call.config())
              .map(TestsCheckup::diagnose)
              .orElse(
                  Diagnosis.missing(
                      "tests",
                      "no test runner was detected",
                      "Set `[test] command` in surety.toml.")));
    }
  }

  private static Diagnosis diagnose(Detected tests) {
    var where = tests.folder().isEmpty() ? "" : " in " + tests.folder();
    var found = tests.runner() + where + ", " + Plural.of(tests.testFiles(), "test file");
    var missing = String.join(" and ", tests.missingPrograms());
    return missing.isEmpty()
        ? Diagnosis.ok("tests", found + "; `surety test` runs them")
        : Diagnosis.broken(
            "tests", found + ", but no " + missing, "Install " + missing + ", or add it to PATH.");
  }
}
