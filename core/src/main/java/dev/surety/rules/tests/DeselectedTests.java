package dev.surety.rules.tests;

import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import dev.surety.rules.tests.selection.Hook;
import dev.surety.rules.tests.selection.Narrowing;
import java.util.ArrayList;
import java.util.List;

/// A runner's settings or hooks leave out tests that ran before.
final class DeselectedTests implements Rule {
  private static final String REMEDY =
      "Let the runner take these tests again, or say in the claim that they are excluded and why.";

  @Override
  public String id() {
    return "tests-deselected";
  }

  @Override
  public Family family() {
    return Family.TESTS;
  }

  @Override
  public List<Finding> check(Change change) {
    var findings = new ArrayList<Finding>();
    for (var narrowing : Narrowing.in(change)) {
      var filter = narrowing.filter();
      var message =
          "`"
              + filter.setting()
              + "` now leaves out tests that ran before, as in "
              + narrowing.victim()
              + ".";
      findings.add(
          (narrowing.runsElsewhere()
                  ? note(message + " Another run may still take them.")
                  : block(message))
              .at(narrowing.file().path(), filter.line())
              .quoting(
                  List.of(), List.of(Hunk.lines(narrowing.file().after()).get(filter.line() - 1)))
              .about(filter.value()));
    }
    for (var hook : Hook.in(change)) {
      var message = "This file now " + hook.effect() + ".";
      findings.add(
          (hook.optIn() ? note(message) : block(message))
              .at(hook.file().path(), hook.line())
              .quoting(List.of(), List.of(hook.text()))
              .about(hook.effect()));
    }
    return findings.stream()
        .map(finding ->
            finding
                .clearedBy(REMEDY)
                .declaredIf(
                    Admissions.admits(
                        change.claim(), Admissions.SWITCHING_OFF + "|(?:leav|left)\\w* out", "")))
        .toList();
  }
}
