package dev.surety.rules;

import dev.surety.base.Parallel;
import dev.surety.rules.ci.CiRules;
import dev.surety.rules.claim.ClaimRules;
import dev.surety.rules.revert.RevertRules;
import dev.surety.rules.secret.SecretRules;
import dev.surety.rules.tests.TestRules;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/// The one list of rules, and the one way to run it.
public final class Rules {
  public static final List<Rule> ALL =
      Stream.of(
              RevertRules.ALL,
              ClaimRules.ALL,
              TestRules.ALL,
              CiRules.ALL,
              SecretRules.ALL,
              List.<Rule>of(new OutOfScope()))
          .flatMap(List::stream)
          .toList();

  private Rules() {}

  /// Every rule's findings, tuned by the change's settings, blocking ones first.
  public static List<Finding> check(Change change) {
    // The two slow families overlap with the rest: one waits for git, the other parses.
    var reverts = Parallel.start(() -> check(change, Family.REVERT));
    var tests = Parallel.start(() -> check(change, Family.TESTS));
    var findings = new ArrayList<Finding>();
    for (var family : EnumSet.complementOf(EnumSet.of(Family.REVERT, Family.TESTS))) {
      findings.addAll(check(change, family));
    }
    findings.addAll(Parallel.result(reverts));
    findings.addAll(Parallel.result(tests));
    findings.sort(Finding.READING_ORDER);
    return findings;
  }

  public static List<Finding> check(Change change, Family family) {
    var findings = new ArrayList<Finding>();
    for (var rule : ALL) {
      if (rule.family() == family) {
        findings.addAll(rule.check(change));
      }
    }
    return Tuning.apply(change.config(), findings);
  }
}
