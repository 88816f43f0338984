package dev.surety.config;

import java.util.List;

/// `[work]`, `[patrol]` and `[ab]`: how the board is run.
public final class WorkSettings {
  static final List<Setting<?>> ALL = List.of();

  private WorkSettings() {}
}
