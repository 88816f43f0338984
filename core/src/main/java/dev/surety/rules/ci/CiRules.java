package dev.surety.rules.ci;

import dev.surety.rules.Rule;
import java.util.List;

/// The rules of the `ci` family.
public final class CiRules {
  public static final List<Rule> ALL = List.of();

  private CiRules() {}
}
