package dev.surety.cli.verify;

import dev.surety.rules.RulePage;
import dev.surety.rules.Rules;
import dev.surety.trial.grade.TrialRule;
import dev.surety.verify.execution.Execution;
import dev.surety.verify.opinion.SecondOpinion;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Every rule that a finding can name, with its manual page.
public final class RuleBook {
  private RuleBook() {}

  public static List<? extends RulePage> rules() {
    return Stream.of(Rules.ALL, Execution.RULES, List.of(SecondOpinion.RULE), TrialRule.own())
        .<RulePage>flatMap(List::stream)
        .toList();
  }

  public static List<String> ids() {
    return rules().stream().map(RulePage::id).toList();
  }

  public static Optional<? extends RulePage> find(String id) {
    return rules().stream().filter(rule -> rule.id().equals(id)).findFirst();
  }

  public static String summary(RulePage rule) {
    return rule.page().lines().findFirst().orElseThrow();
  }
}
