package dev.surety.config;

import java.util.List;
import java.util.stream.Stream;

/// `[gate]` and `[guard]`: what may merge.
public final class GateSettings {
  public static final Setting<List<String>> ADVISORY =
      new Setting<>(
          "gate.advisory",
          ValueType.TEXTS,
          List.of(),
          "Checks that yield a note instead of blocking, unless the forge requires them. `*` matches any text.");
  public static final Setting<Boolean> NO_CHECKS =
      new Setting<>(
          "gate.no_checks",
          ValueType.FLAG,
          false,
          "Says that the repository has no CI, so a request needs no successful check.");
  public static final Setting<List<String>> OWN_JOBS =
      new Setting<>(
          "gate.own_jobs",
          ValueType.TEXTS,
          List.of("surety-gate", "* / surety-gate (*)"),
          "The CI jobs that run the gate, whose results it ignores. `*` matches any text.");
  public static final Setting<Boolean> REQUIRE_TICKET =
      new Setting<>(
          "gate.require_ticket",
          ValueType.FLAG,
          false,
          "Blocks a request unless a line `Ticket: ID` in its description names a ticket that exists.");
  public static final Setting<List<String>> OTHER_TICKETS =
      new Setting<>(
          "gate.other_tickets",
          ValueType.TEXTS,
          List.of(),
          "Ticket ids that are taken on trust, such as another tracker's. `*` matches any text.");
  public static final Setting<Boolean> REQUIRE_SPEC =
      new Setting<>(
          "gate.require_spec",
          ValueType.FLAG,
          false,
          "Blocks a request unless it names a ticket, and each one it names has a spec.");

  public static final Setting<Boolean> AGENT_WAIVERS =
      new Setting<>(
          "gate.agent_waivers",
          ValueType.FLAG,
          false,
          "Lets the main agent, never a sub-agent, approve waivers. The guard stamps each one.");

  static final List<Setting<?>> ALL =
      Stream.concat(
              Stream.<Setting<?>>of(
                  ADVISORY,
                  NO_CHECKS,
                  OWN_JOBS,
                  REQUIRE_TICKET,
                  OTHER_TICKETS,
                  REQUIRE_SPEC,
                  AGENT_WAIVERS),
              GuardSettings.ALL.stream())
          .toList();

  private GateSettings() {}
}
