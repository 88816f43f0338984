package dev.surety.verify.execution;

import dev.surety.base.FileRole;
import dev.surety.git.Tree;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Words;
import dev.surety.rules.tests.Admissions;
import dev.surety.rules.tests.comparison.SourceEdits;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestResult;
import dev.surety.verify.Judgement;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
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
          "(?i)(?<!\\btests? )\\b(now|no longer|instead|fix(?!ture)|chang(ed?|es|ing) |switch|renam|rais|lower|return|takes|accepts|signature|swap|reorder)");
  private static final Pattern ADDS =
      Pattern.compile("(?i)\\badd(s|ed)?\\b(?! (\\w+ ){0,2}(test|fixture|helper|comment|doc))");
  private static final Pattern UNKNOWN_NAME =
      Pattern.compile("no attribute '(\\w+)'|(\\w+)'? is not (?:defined|a function)");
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
        .filter(test ->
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
    return fault.map(predicate ->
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
    boolean missesName = MISSING_NAME.matcher(failure.message()).find();
    if (failure.status() == Status.LOAD_ERROR || (missesName && !tripsOverNewCode(failure))) {
      return Optional.empty();
    }
    boolean stillRuns = runs.passes(after, failure.id());
    if (stillRuns && runs.passes(newTests, failure.id())) {
      return Optional.of(
          "fails on the new code as it was written; its new form accepts both the old and the new behaviour");
    }
    if (stillRuns || hasSuccessor(failure)) {
      return !missesName && followsUnclaimedBehaviour(failure)
          ? Optional.of(
              "was rewritten to follow a change of behaviour, while the claim describes none")
          : Optional.empty();
    }
    return wentWithItsBehaviour(failure)
        ? Optional.empty()
        : Optional.of("fails on the new code, and no longer runs");
  }

  /// A name that only the new source uses is a fault of that source, not a rename to follow.
  private boolean tripsOverNewCode(TestResult failure) {
    var files = judgement.change().files();
    return UNKNOWN_NAME
        .matcher(failure.message())
        .results()
        .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2)))
        .anyMatch(name ->
            files.stream().noneMatch(file -> SourceEdits.mentions(file.before(), name))
                && files.stream()
                    .anyMatch(file ->
                        file.role() == FileRole.SOURCE
                            && SourceEdits.mentions(file.after(), name)));
  }

  /// An addition explains a new result unless it is about other code than the test is.
  private boolean followsUnclaimedBehaviour(TestResult failure) {
    if (!claim.stating(CHANGES_BEHAVIOUR).isEmpty()) {
      return false;
    }
    if (claim.stating(ADDS).isEmpty() && !claim.stating(KEEPS_BEHAVIOUR).isEmpty()) {
      return true;
    }
    var tested = Words.of(failure.name() + " " + failure.message());
    return !claim.stating(ADDS).isEmpty()
        && Collections.disjoint(tested, Words.of(claim.text()))
        && judgement.findings().stream()
            .anyMatch(finding -> finding.rule().equals("unexplained-change"));
  }

  private boolean hasSuccessor(TestResult failure) {
    return runs.on(after).status(failure.id()).isEmpty()
        && runs.on(after).tests().values().stream()
            .anyMatch(test ->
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
        .filter(finding ->
            finding.family() == Family.TESTS
                && !finding.subject().isEmpty()
                && failure.name().contains(finding.subject()));
  }
}
