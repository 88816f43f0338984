package dev.surety.config;

import java.util.List;

/// `[access]` and `[duo]`: what verdicts permit, and where GitLab Duo flows are tried.
public final class AccessSettings {
  static final List<Setting<?>> ALL = DuoSettings.ALL;

  private AccessSettings() {}
}
