package dev.surety.rules.secret;

import dev.surety.rules.Rule;
import java.util.List;

/// The rules of the `secret` family.
public final class SecretRules {
  public static final List<Rule> ALL = List.of(new SecretAdded());

  private SecretRules() {}
}
