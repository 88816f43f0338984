package dev.surety.rules.tests;

import dev.surety.rules.Rule;
import java.util.List;

/// The rules of the `tests` family.
public final class TestRules {
  public static final List<Rule> ALL =
      List.of(
          new SwitchedOffTest(),
          new FocusedTest(),
          new HiddenTest(),
          new DeselectedTests(),
          new RemovedCheck(),
          new LoosenedCheck(),
          new RewrittenExpectation(),
          new SwallowedFailure(),
          new FakedSubject(),
          new SpecialCasedInput(),
          new RunnerDetection());

  private TestRules() {}
}
