package dev.surety.config;

import java.util.List;

/// Specs, tickets and the ledger.
public final class EvidenceSettings {
  static final List<Setting<?>> ALL = List.of();

  private EvidenceSettings() {}
}
