package dev.surety.config;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// `[access]`, `[probation]` and `[duo]`: what verdicts permit, and where GitLab Duo flows are
/// tried.
public final class AccessSettings {
  public static final Setting<List<String>> ACCOUNTS =
      new Setting<>(
          "agents.*.accounts",
          ValueType.TEXTS,
          List.of(),
          "The forge accounts that are this agent, and the author addresses of its commits.");
  public static final Setting<Boolean> REQUIRE_TRIAL =
      new Setting<>(
          "access.require_trial",
          ValueType.FLAG,
          false,
          "Whether every change by an agent with no approved verdict needs a person.");
  public static final Setting<Integer> PROBATION_REQUESTS =
      new Setting<>(
          "probation.requests",
          ValueType.COUNT.then("a whole number, 1 or more", n -> Optional.of(n).filter(i -> i > 0)),
          10,
          "How many of a hired agent's first real requests are graded.");

  static final List<Setting<?>> ALL =
      Stream.concat(
              Stream.<Setting<?>>of(ACCOUNTS, REQUIRE_TRIAL, PROBATION_REQUESTS),
              DuoSettings.ALL.stream())
          .toList();

  private AccessSettings() {}
}
