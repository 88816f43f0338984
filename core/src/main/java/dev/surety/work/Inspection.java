package dev.surety.work;

import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.EvidenceSettings;
import dev.surety.git.Commit;
import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import dev.surety.rules.tests.Admissions;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestResult;
import dev.surety.verify.Judgement;
import dev.surety.verify.Submission;
import dev.surety.verify.Verifier;
import dev.surety.verify.execution.Execution;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// What the rules and the tests make of one commit, against its parent.
///
/// @param holds what only a person may let through, by a key that outlasts a merge
/// @param tests the result of the run in words; empty before there is one
record Inspection(Judgement judgement, Map<String, String> holds, String tests) {
  /// The key of the hold on a change whose tests could not be run, or left a doubt.
  static final String UNTESTED = "untested";

  static Inspection byRules(Site site, Attempt attempt, Commit commit) {
    var submission = Submission.of(site.repository(), commit);
    var config = site.judging(submission.base().orElseThrow());
    var judgement =
        new Verifier(Optional.of(config), List.of())
            .judge(submission, Optional.of(new Claim(attempt.work().claim())));
    return new Inspection(judgement, holds(judgement), "");
  }

  /// Adds what `verify --run` finds. There a broken test blocks only under a claim that tests pass,
  /// and here always.
  Inspection withTests(Site site) {
    Execution ran;
    try {
      ran = Execution.of(site.tests(change().base().orElseThrow()), judgement);
    } catch (UserError e) {
      var held = new LinkedHashMap<>(holds);
      var reason = e.getMessage() + " " + e.hint();
      held.put(UNTESTED, reason);
      return new Inspection(judgement, held, reason);
    }
    var findings =
        ran.judgement().findings().stream()
            .map(finding ->
                finding.rule().equals("test-broken")
                    ? finding.withSeverity(Severity.BLOCK).clearedBy("Fix the failure.")
                    : finding)
            .toList();
    var refined = ran.judgement().withFindings(findings);
    var held = holds(refined);
    for (var id : ran.base().ids(Status.PASSED)) {
      var status = ran.head().status(id);
      if (status.isEmpty() || status.get() == Status.SKIPPED) {
        held.put(
            "lost " + id,
            "The test "
                + id
                + " passed on the tip, and is now "
                + (status.isEmpty() ? "gone" : "skipped"));
      }
    }
    var doubt = doubt(ran);
    doubt.ifPresent(reason -> held.put(UNTESTED, reason));
    return new Inspection(refined, held, doubt.orElse(String.join(" ", refined.notices())));
  }

  /// Why a run in which nothing is shown to be the change's fault still does not speak for it.
  private Optional<String> doubt(Execution ran) {
    boolean claimed = Admissions.saysTestsPass(change().claim());
    return ran.head().tests().values().stream()
        .filter(TestResult::wentWrong)
        .filter(test ->
            claimed
                || Optional.ofNullable(ran.base().tests().get(test.id()))
                    .filter(TestResult::wentWrong)
                    .isEmpty())
        .findFirst()
        .map(test ->
            "The test "
                + test.id()
                + " fails, "
                + (claimed ? "though the claim says that tests pass" : "and did not on the tip"))
        .or(ran.head()::mismatch)
        .or(() -> Optional.of("No test passed").filter(_ -> ran.head().count(Status.PASSED) == 0));
  }

  Change change() {
    return judgement.change();
  }

  List<Finding> findings() {
    return judgement.findings();
  }

  private static Map<String, String> holds(Judgement judgement) {
    var holds = new LinkedHashMap<String, String>();
    judgement.findings().stream()
        .filter(Finding::declared)
        .forEach(finding -> holds.put(Bugs.key(finding), "Declared " + Bugs.describe(finding)));
    var change = judgement.change();
    if (change.files().isEmpty()) {
      holds.put("empty", "The diff is empty");
    }
    // Once landed, these would judge the next change.
    var signers = change.config().get(EvidenceSettings.SIGNERS).orElse(Config.FILE_NAME);
    change.files().stream()
        .flatMap(file -> Stream.of(file.oldPath(), file.path()))
        .filter(path ->
            path.equals(Config.FILE_NAME) || path.equals(signers) || path.startsWith(".surety/"))
        .forEach(path ->
            holds.put("judge " + path, "It edits " + path + ", which judges later changes"));
    return holds;
  }
}
