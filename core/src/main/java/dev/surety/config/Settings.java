package dev.surety.config;

import java.util.List;
import java.util.stream.Stream;

/// Every key that `surety.toml` may hold.
public final class Settings {
  public static final List<Setting<?>> ALL =
      Stream.of(
              VerifySettings.ALL,
              TestSettings.ALL,
              TrialSettings.ALL,
              AgentSettings.ALL,
              EvidenceSettings.ALL,
              GateSettings.ALL,
              WorkSettings.ALL,
              AccessSettings.ALL)
          .flatMap(List::stream)
          .toList();

  private Settings() {}
}
