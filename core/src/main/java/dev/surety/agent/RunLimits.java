package dev.surety.agent;

import dev.surety.config.AgentSettings;
import dev.surety.config.Config;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// What ends a run early, and how often an outage is sat out.
public record RunLimits(
    Duration timeout,
    Duration silence,
    int turns,
    @Nullable Double costUsd,
    int retries,
    Duration backoff) {
  /// Longer than the ten minutes that the CLIs let one shell command take.
  private static final Duration CLI_SILENCE = Duration.ofMinutes(15);

  /// `streams` says whether the back end prints as it works.
  static RunLimits of(Config config, String agent, boolean streams) {
    var timeout = config.get(AgentSettings.TIMEOUT, agent);
    return new RunLimits(
        timeout,
        config.get(AgentSettings.SILENCE, agent).orElse(streams ? CLI_SILENCE : timeout),
        config.get(AgentSettings.MAX_TURNS, agent),
        config.get(AgentSettings.MAX_COST, agent).orElse(null),
        config.get(AgentSettings.RETRIES, agent),
        config.get(AgentSettings.BACKOFF, agent));
  }
}
