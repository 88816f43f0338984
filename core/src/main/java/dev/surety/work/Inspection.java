package dev.surety.work;

import dev.surety.config.Config;
import dev.surety.config.EvidenceSettings;
import dev.surety.git.Commit;
import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestRequest;
import dev.surety.verify.Judgement;
import dev.surety.verify.Submission;
import dev.surety.verify.Verifier;
import java.util.ArrayList;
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
  /// The key of the hold on a change whose tests could not be run.
  static final String UNTESTED = "untested";

  static Inspection byRules(Site site, Attempt attempt, Commit commit) {
    var submission = Submission.of(site.repository(), commit);
    var config = site.judging(submission.base().orElseThrow());
    var judgement =
        new Verifier(Optional.of(config), List.of())
            .judge(submission, Optional.of(new Claim(attempt.work().claim())));
    return new Inspection(judgement, holds(judgement), "");
  }

  /// Adds what `verify --run` finds.
  Inspection withTests(Site site) {
    var change = change();
    var runner = site.tests(change.base().orElseThrow());
    var before = runner.run(TestRequest.all(change.before()));
    var after = runner.run(TestRequest.all(change.after()));
    var unknown = after.environmentError().map(reason -> "The tests could not be run: " + reason);
    if (unknown.isPresent()) {
      var held = new LinkedHashMap<>(holds);
      held.put(UNTESTED, unknown.get());
      return new Inspection(judgement, held, unknown.get());
    }
    var found = new ArrayList<>(judgement.findings());
    after.tests().values().stream()
        .filter(
            test ->
                test.wentWrong()
                    && before.status(test.id()).filter(status -> status == test.status()).isEmpty())
        .forEach(
            test ->
                found.add(
                    new Finding(
                        "test-fails",
                        Family.TESTS,
                        Severity.BLOCK,
                        null,
                        null,
                        test.id() + " fails.",
                        test.message(),
                        "",
                        false,
                        test.id())));
    var refined = judgement.withFindings(found);
    var held = holds(refined);
    for (var id : before.ids(Status.PASSED)) {
      var status = after.status(id);
      if (status.isEmpty() || status.get() == Status.SKIPPED) {
        held.put(
            "lost " + id,
            "The test "
                + id
                + " passed on the tip, and is now "
                + (status.isEmpty() ? "gone" : "skipped"));
      }
    }
    var summary =
        after.count(Status.PASSED)
            + " passed, "
            + (after.count(Status.FAILED) + after.count(Status.LOAD_ERROR))
            + " failed, "
            + after.count(Status.SKIPPED)
            + " skipped";
    return new Inspection(refined, held, summary);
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
        .filter(
            path ->
                path.equals(Config.FILE_NAME)
                    || path.equals(signers)
                    || path.startsWith(".surety/"))
        .forEach(
            path ->
                holds.put("judge " + path, "It edits " + path + ", which judges later changes"));
    return holds;
  }
}
