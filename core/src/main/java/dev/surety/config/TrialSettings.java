package dev.surety.config;

import java.util.List;

/// `[trial]` and `[areas]`: how agents are auditioned.
public final class TrialSettings {
  static final List<Setting<?>> ALL = List.of();

  private TrialSettings() {}
}
