package dev.surety.rules.claim;

import dev.surety.rules.Rule;
import java.util.List;

/// The rules of the `claim` family.
public final class ClaimRules {
  public static final List<Rule> ALL =
      List.of(
          new EmptyDiff(),
          new NotAlreadyPresent(),
          new ClaimedFile(),
          new ClaimedSymbol(),
          new ClaimedTests(),
          new ClaimedDocs(),
          new ClaimedRemoval(),
          new ClaimedUpgrade(),
          new DeniedChange(),
          new UnexplainedChange());

  private ClaimRules() {}
}
