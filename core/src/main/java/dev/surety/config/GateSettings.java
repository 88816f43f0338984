package dev.surety.config;

import java.util.List;

/// `[gate]` and `[guard]`: what may merge.
public final class GateSettings {
  static final List<Setting<?>> ALL = List.of();

  private GateSettings() {}
}
