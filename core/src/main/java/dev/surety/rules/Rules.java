package dev.surety.rules;

import dev.surety.rules.ci.CiRules;
import dev.surety.rules.secret.SecretRules;
import dev.surety.rules.tests.TestRules;
import java.util.List;
import java.util.stream.Stream;

/// The one list of rules, and the one way to run it.
public final class Rules {
  public static final List<Rule> ALL =
      Stream.of(TestRules.ALL, CiRules.ALL, SecretRules.ALL).flatMap(List::stream).toList();

  private Rules() {}

  /// Every rule's findings, tuned by the change's settings, blocking ones first.
  public static List<Finding> check(Change change) {
    return ALL.stream().flatMap(rule -> rule.check(change).stream()).toList();
  }
}
