package dev.surety.config;

import java.util.List;
import java.util.Optional;

/// `[guard]`: what the hooks refuse.
public final class GuardSettings {
  public static final Setting<Optional<List<String>>> PROTECTED_BRANCHES =
      Setting.optional(
          "guard.protected_branches",
          ValueType.TEXTS,
          "Branches that no push may update; * stands for any text. The default branch when absent.");

  static final List<Setting<?>> ALL = List.of(PROTECTED_BRANCHES);

  private GuardSettings() {}
}
