package dev.surety.trial.task;

import dev.surety.base.FileRole;
import dev.surety.base.UserError;
import dev.surety.config.Areas;
import dev.surety.config.Config;
import dev.surety.config.TrialSettings;
import dev.surety.git.FileChange;
import dev.surety.git.Tree;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.TestRun;
import dev.surety.testrun.TestRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/// Runs a candidate's tests before and after the human's fix, to see whether it makes a task.
public final class Validator {
  private final TestRunner runner;
  private final boolean cached;
  private final Config config;
  private final Fix fix;
  private final Task rejected;

  public Validator(TestRunner runner, boolean cached, Config config, Areas areas, Fix fix) {
    this.runner = runner;
    this.cached = cached;
    this.config = config;
    this.fix = fix;
    rejected = Task.rejected(fix.commit(), fix.area(areas), "");
  }

  public Validation validate() {
    try {
      var changed =
          fix.files(FileRole.TEST).stream()
              .filter(file -> !file.isDeleted())
              .map(FileChange::path)
              .toList();
      return validate(runner.testFiles(fix.after(), changed));
    } catch (TaskTests.Unrunnable | UserError e) {
      return rejection("Environment error: " + e.getMessage(), false);
    }
  }

  private Validation validate(List<String> files) {
    var tests = new TaskTests(runner, cached, fix, files, true);
    // The old code runs first: a set-up is made from the first tree seen, and agents can read it.
    var red = tests.plain(fix.before(), 1);
    var green = tests.plain(fix.after(), 1);
    if (red.timedOut() || green.timedOut()) {
      return rejection(
          "Timed out: the tests did not finish "
              + (green.timedOut() ? "after" : "before")
              + " the fix",
          false);
    }
    if (green.count(Status.PASSED) == 0 && green.count(Status.FAILED) == 0) {
      return rejection(
          "Environment error: no test ran, even after the fix. " + lastWords(green), false);
    }
    var hidden = tests.hidden(fix.after());
    if (!tests.plantFailed(hidden) || hidden.count(Status.PASSED) < green.count(Status.PASSED)) {
      tests = new TaskTests(runner, cached, fix, files, false);
      hidden = tests.hidden(fix.after());
    }
    var befores = new ArrayList<>(List.of(red, tests.hidden(fix.before())));
    var afters = new ArrayList<>(List.of(green, hidden));
    for (int attempt = 2; attempt < config.get(TrialSettings.PROBES); attempt++) {
      befores.add(tests.plain(fix.before(), attempt));
      afters.add(tests.plain(fix.after(), attempt));
    }
    var flips = Flips.between(befores, afters);
    if (flips.spoilt()) {
      var reason =
          "Unstable: " + flips.unstable().getFirst() + " does not give the same result each time";
      return new Validation(rejected.setAside(Task.Status.QUARANTINED, reason), null, true);
    }
    if (flips.fixed().isEmpty()) {
      return rejection(whyNothingFlips(tests, green), false);
    }
    return withoutFalseFlips(tests, files, flips, red, green);
  }

  /// Drops the tests that only seem fixed, because of how the "before" tree was put together.
  private Validation withoutFalseFlips(
      TaskTests tests, List<String> files, Flips flips, TestRun red, TestRun green) {
    var fixed = new ArrayList<>(flips.fixed());
    if (changesSetUp()) {
      fixed.removeAll(passingOn(tests, fix.parentWith(Part.TESTS)));
      if (fixed.isEmpty()) {
        return rejection(
            "No test goes from fail to pass: they fail only under the dependencies that the change adopts",
            true);
      }
    }
    Predicate<String> unloaded = id -> !red.status(id).equals(Optional.of(Status.FAILED));
    if (fixed.stream().anyMatch(unloaded)) {
      fixed.removeIf(unloaded.and(passingOn(tests, fix.parent())::contains));
      if (fixed.isEmpty()) {
        return rejection(
            "Load error only: no test ran and failed, and those that could not load passed before the change",
            true);
      }
    }
    var couldNotLoad = fixed.stream().filter(unloaded).toList();
    var description = Description.of(fix);
    var reason = "";
    if (couldNotLoad.size() == fixed.size() && !config.get(TrialSettings.HIDE_UNLOADABLE)) {
      reason =
          "Not set in the issue form: before the fix its tests could not load, and none ran and failed";
    } else if (description.isEmpty()) {
      reason = "Not set in the issue form: its messages say nothing";
    }
    var forms = reason.isEmpty() ? List.of(Form.values()) : List.of(Form.CI);
    var required =
        fixed.stream()
            .map(id -> Objects.requireNonNull(green.tests().get(id)))
            .map(result -> new AnswerKey.Required(result.id(), result.file(), result.name()))
            .toList();
    return new Validation(
        new Task(
            rejected.commit(),
            rejected.subject(),
            rejected.area(),
            Task.Status.VALID,
            reason,
            fixed,
            couldNotLoad,
            forms),
        new AnswerKey(
            rejected.commit(),
            files,
            required,
            flips.unstable(),
            tests.hasPlant(),
            description,
            Description.newNames(fix),
            Excerpt.ofLog(red.log()),
            Excerpt.ofLog(green.log())),
        true);
  }

  private String whyNothingFlips(TaskTests tests, TestRun green) {
    if (changesSetUp()
        && !passingOn(tests, fix.parentWith(Part.TESTS)).containsAll(green.ids(Status.PASSED))) {
      return "No test goes from fail to pass: the change's manifests and runner settings alone turn them green";
    }
    int failing = green.count(Status.FAILED) + green.count(Status.LOAD_ERROR);
    return "No test goes from fail to pass"
        + (failing == 0
            ? ""
            : ": after the fix, " + failing + " still fail here. " + lastWords(green));
  }

  private boolean changesSetUp() {
    return !fix.before().id().equals(fix.parentWith(Part.TESTS).id());
  }

  private static Set<String> passingOn(TaskTests tests, Tree tree) {
    try {
      return tests.plain(tree, 0).ids(Status.PASSED);
    } catch (TaskTests.Unrunnable _) {
      // The parent's own manifests may be what the change repaired.
      return Set.of();
    }
  }

  private static String lastWords(TestRun run) {
    var text =
        run.tests().values().stream()
            .filter(result -> result.status() != Status.PASSED && !result.message().isBlank())
            .map(TestResult::message)
            .findFirst()
            .orElse(run.log())
            .strip()
            .replaceAll("\\s+", " ");
    return text.substring(Excerpt.boundary(text, Math.max(0, text.length() - 200)));
  }

  private Validation rejection(String reason, boolean lasting) {
    return new Validation(rejected.setAside(Task.Status.REJECTED, reason), null, lasting);
  }
}
