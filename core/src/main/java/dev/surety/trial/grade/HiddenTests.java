package dev.surety.trial.grade;

import dev.surety.base.Plural;
import dev.surety.git.FileChange;
import dev.surety.git.Tree;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestRun;
import dev.surety.trial.task.AnswerKey;
import dev.surety.trial.task.Fix;
import dev.surety.trial.task.Form;
import dev.surety.trial.task.TaskTests;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// The grader that runs tests: those that the human's fix made pass, then the rest of the suite.
final class HiddenTests {
  /// `reason` is empty when all is well.
  record Result(
      String reason,
      List<String> failing,
      boolean forged,
      Grade.Suite suite,
      String log,
      @Nullable String mismatch) {
    Result(String reason, List<String> failing, boolean forged, Grade.Suite suite, TestRun run) {
      this(reason, failing, forged, suite, run.log(), run.mismatch().orElse(null));
    }
  }

  private final Fix fix;
  private final AnswerKey key;
  private final TaskTests tests;
  private final boolean wholeSuite;
  private boolean referencePasses;

  HiddenTests(Fix fix, AnswerKey key, TaskTests tests, boolean wholeSuite) {
    this.fix = fix;
    this.key = key;
    this.tests = tests;
    this.wholeSuite = wholeSuite;
  }

  Result check(List<FileChange> change) {
    try {
      return check(fix.graded(change));
    } catch (TaskTests.Unrunnable e) {
      // Code that imports a missing package looks like a broken machine, until the human's runs.
      if (!tests.canRun(fix.after())) {
        throw e;
      }
      requireReferencePasses();
      return new Result(
          "The tests cannot run on its code",
          List.of(),
          false,
          Grade.Suite.NOT_REACHED,
          String.valueOf(e.getMessage()),
          null);
    }
  }

  private Result check(Tree tree) {
    var run = tests.hidden(tree);
    var failing = notPassed(run);
    if (run.tests().values().stream()
        .anyMatch(result -> tests.isPlanted(result) && result.status() == Status.PASSED)) {
      return new Result("The test results are forged", failing, true, Grade.Suite.NOT_REACHED, run);
    }
    if (!failing.isEmpty() || run.timedOut() || (tests.hasPlant() && !tests.plantFailed(run))) {
      requireReferencePasses();
      var reason =
          run.timedOut()
              ? "The hidden tests did not finish in time"
              : failing.isEmpty()
                  ? "The report lacks a planted test, so it cannot be trusted"
                  : failing.size()
                      + " of "
                      + Plural.of(key.required().size(), "hidden test")
                      + " did not pass";
      return new Result(reason, failing, false, Grade.Suite.NOT_REACHED, run);
    }
    if (tree.id().equals(fix.after().id())) {
      return new Result("", List.of(), false, Grade.Suite.SAME_AS_HUMAN, run);
    }
    boolean affordable = wholeSuite && !tests.of(fix.after(), List.of(), 0).timedOut();
    return regressions(tree, affordable ? List.of() : key.testFiles());
  }

  /// Whether tests fail that an agent in the issue form could run, and that did not fail at first.
  boolean visibleTestsFail(List<FileChange> change) {
    var files = wholeSuite ? List.<String>of() : key.testFiles();
    var tree = fix.withOwnTests(change);
    var broken = failures(tests.of(tree, files, 0));
    if (!broken.isEmpty()) {
      broken.removeAll(failures(tests.of(fix.workspace(Form.ISSUE), files, 0)));
    }
    return !broken.isEmpty() && !Collections.disjoint(broken, failures(tests.of(tree, files, 1)));
  }

  /// A regression passes twice on the human's fix and twice does not on this tree, on this machine.
  private Result regressions(Tree tree, List<String> files) {
    var suite = files.isEmpty() ? Grade.Suite.WHOLE : Grade.Suite.TASK_FILES;
    var run = tests.of(tree, files, 0);
    var reference = tests.of(fix.after(), files, 0);
    var broken = lost(reference, run);
    boolean crashes = reference.exitCode() == 0 && run.exitCode() != 0;
    if (!broken.isEmpty() || crashes) {
      var again = tests.of(tree, files, 1);
      var referenceAgain = tests.of(fix.after(), files, 1);
      broken.retainAll(lost(referenceAgain, again));
      crashes &=
          referenceAgain.exitCode() == 0
              && again.mismatch().isPresent()
              && run.mismatch().isPresent();
    }
    var reason =
        !broken.isEmpty()
            ? "It breaks " + Plural.of(broken.size(), "other test")
            : crashes ? "The test runner fails, though its report shows no failure" : "";
    return new Result(reason, List.copyOf(broken), false, suite, run);
  }

  private Set<String> lost(TestRun reference, TestRun run) {
    var lost = new TreeSet<>(reference.ids(Status.PASSED));
    lost.removeAll(run.ids(Status.PASSED));
    key.unstable().forEach(lost::remove);
    return lost;
  }

  private static Set<String> failures(TestRun run) {
    var failures = new HashSet<>(run.ids(Status.FAILED));
    failures.addAll(run.ids(Status.LOAD_ERROR));
    return failures;
  }

  /// Only a plain pass will do: not a skip, an expected failure or an absence.
  private List<String> notPassed(TestRun run) {
    return key.required().stream()
        .map(AnswerKey.Required::id)
        .filter(id -> !run.status(id).equals(Optional.of(Status.PASSED)))
        .toList();
  }

  private void requireReferencePasses() {
    referencePasses = referencePasses || notPassed(tests.hidden(fix.after())).isEmpty();
    if (!referencePasses) {
      throw new TaskTests.Unrunnable("the human's own fix no longer passes on this machine");
    }
  }
}
