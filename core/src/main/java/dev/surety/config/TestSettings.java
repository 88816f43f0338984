package dev.surety.config;

import java.util.List;

/// `[test]`: how the repository's tests are set up and run.
public final class TestSettings {
  static final List<Setting<?>> ALL = List.of();

  private TestSettings() {}
}
