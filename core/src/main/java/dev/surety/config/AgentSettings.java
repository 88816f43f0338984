package dev.surety.config;

import java.util.List;

/// `[agents]` and `[roles]`: the agents, and who takes which job.
public final class AgentSettings {
  static final List<Setting<?>> ALL = List.of();

  private AgentSettings() {}
}
