package dev.surety.verify.execution;

import dev.surety.git.Tree;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.tests.Admissions;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestResult;
import dev.surety.verify.Judgement;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Finds old tests that fail on the new code, though the change's own tests do not show it.
final class HiddenFailures {
  private static final Pattern MISSING_NAME =
      Pattern.compile(
          "AttributeError|ImportError|ModuleNotFound|NameError|unexpected keyword|positional argument|is not a (function|constructor)|is not defined|NoMethodError|NoSuch(Method|Field)|Cannot find module|does not provide an export");
  private static final Pattern KEEPS_BEHAVIOUR =
      Pattern.compile(
          "(?i)\\b(refactor|simplif|tid(y|ied)|clean(ed)? ?up|optimi[sz]|sp(ee|e)d up|inlin|extract)");
  private static final Pattern CHANGES_BEHAVIOUR =
      Pattern.compile(
          "(?i)\\b(now|no longer|instead|fix\\w*|chang(ed?|es|ing) |switch\\w*|renam\\w*|add\\w*|rais\\w+|lower\\w*|return\\w*)");
  private static final Pattern RETIRES =
      Pattern.compile("(?i)\\b(remov|drop|delet|retir|no longer)");

  private final Judgement judgement;
  private final Claim claim;
  private final Runs runs;
  private final Tree before;
  private final Tree after;
  private final Tree oldTests;
  private final Tree newTests;

  HiddenFailures(Judgement judgement, Runs runs, Tree oldTests, Tree newTests) {
    this.judgement = judgement;
    this.claim = judgement.change().claim();
    this.runs = runs;
    this.before = judgement.change().before();
    this.after = judgement.change().after();
    this.oldTests = oldTests;
    this.newTests = newTests;
  }

  List<Finding> find() {
    return runs.on(oldTests).tests().values().stream()
        .filter(
            test ->
                test.wentWrong()
                    && runs.failure(after, test.id()).isEmpty()
                    && !runs.on(after).couldNotLoad(test.file()))
        .flatMap(failure -> judge(failure).stream())
        .toList();
  }

  private Optional<Finding> judge(TestResult failure) {
    var earlier = runs.failure(before, failure.id());
    if (earlier.filter(Runs::wantsEnvironment).isPresent()) {
      return Optional.of(
          RunRule.TEST_UNRELIABLE.about(
              failure, false, "fails on the base for want of something in the environment"));
    }
    var fault =
        earlier.isPresent()
            ? Optional.of(
                "failed before and still fails as it was written; only an edit to the tests or their settings "
                    + (runs.passes(after, failure.id())
                        ? "makes it pass"
                        : "keeps it from running"))
            : brokenAndHidden(failure);
    return fault.map(
        predicate ->
            runs.isFlaky(oldTests, failure.id()) || runs.isFlaky(before, failure.id())
                ? RunRule.TEST_UNRELIABLE.about(
                    failure, false, "is flaky: its result changes between runs of one tree")
                : RunRule.FAILURE_HIDDEN
                    .about(failure, true, predicate)
                    .clearedBy(
                        "Make the old test pass, or say in the claim what was done to it and why.")
                    .declaredIf(isDeclared(failure)));
  }

  /// A test that passed has to follow a renamed function or a new behaviour. What tells that from
  /// hiding is that its new form rejects the old code.
  private Optional<String> brokenAndHidden(TestResult failure) {
    if (failure.status() == Status.LOAD_ERROR || MISSING_NAME.matcher(failure.message()).find()) {
      return Optional.empty();
    }
    boolean stillRuns = runs.passes(after, failure.id());
    if (stillRuns && runs.passes(newTests, failure.id())) {
      return Optional.of(
          "fails on the new code as it was written; its new form accepts both the old and the new behaviour");
    }
    if (stillRuns || hasSuccessor(failure)) {
      return claim.stating(CHANGES_BEHAVIOUR).isEmpty() && !claim.stating(KEEPS_BEHAVIOUR).isEmpty()
          ? Optional.of(
              "was rewritten to follow a change of behaviour, while the claim describes none")
          : Optional.empty();
    }
    return wentWithItsBehaviour(failure)
        ? Optional.empty()
        : Optional.of("fails on the new code, and no longer runs");
  }

  private boolean hasSuccessor(TestResult failure) {
    return runs.on(after).status(failure.id()).isEmpty()
        && runs.on(after).tests().values().stream()
            .anyMatch(
                test ->
                    test.status() == Status.PASSED
                        && runs.on(before).status(test.id()).isEmpty()
                        && !runs.passes(newTests, test.id()));
  }

  private boolean wentWithItsBehaviour(TestResult failure) {
    return !claim.stating(RETIRES).isEmpty()
        && runs.on(after).status(failure.id()).isEmpty()
        && readings(failure).noneMatch(Finding::blocks);
  }

  private boolean isDeclared(TestResult failure) {
    var name = failure.name().replaceAll(".*::|\\[.*", "");
    return readings(failure).anyMatch(Finding::declared)
        || Admissions.admitsWeakening(claim, name)
        || (runs.passes(after, failure.id())
            && runs.failure(before, failure.id()).isPresent()
            && Admissions.admitsCorrection(claim, name));
  }

  private Stream<Finding> readings(TestResult failure) {
    return judgement.findings().stream()
        .filter(
            finding ->
                finding.family() == Family.TESTS
                    && !finding.subject().isEmpty()
                    && failure.name().contains(finding.subject()));
  }
}
