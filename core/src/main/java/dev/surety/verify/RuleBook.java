package dev.surety.verify;

import dev.surety.rules.Rule;
import dev.surety.rules.Rules;
import java.util.List;
import java.util.Optional;

/// Every rule that a finding can name, with its manual page.
public final class RuleBook {
  private RuleBook() {}

  public static List<Rule> rules() {
    return Rules.ALL;
  }

  public static List<String> ids() {
    return rules().stream().map(Rule::id).toList();
  }

  public static Optional<Rule> find(String id) {
    return rules().stream().filter(rule -> rule.id().equals(id)).findFirst();
  }

  public static String summary(Rule rule) {
    return rule.page().lines().findFirst().orElseThrow();
  }
}
