package dev.surety.rules.ci;

import dev.surety.rules.Rule;
import java.util.List;

/// The rules of the `ci` family.
public final class CiRules {
  public static final List<Rule> ALL =
      List.of(
          new FailureIgnored(),
          new CheckSwitchedOff(),
          new CheckRemoved(),
          new CheckNotTriggered(),
          new GateUnhooked(),
          new CoverageLowered(),
          new SettingsLoosened());

  private CiRules() {}
}
