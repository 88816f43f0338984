package dev.surety.config;

import java.util.List;
import java.util.Optional;

/// Specs, tickets and the ledger.
public final class EvidenceSettings {
  public static final Setting<String> REMOTE =
      new Setting<>(
          "ledger.remote",
          ValueType.TEXT,
          "origin",
          "The git remote through which clones exchange the ledger.");
  public static final Setting<Optional<String>> SIGNERS =
      Setting.optional(
          "ledger.signers",
          ValueType.TEXT,
          "The path of an SSH allowed signers file, read from the base. When absent, `.surety/allowed_signers` if it exists.");
  public static final Setting<Boolean> SOLO =
      new Setting<>(
          "ticket.solo",
          ValueType.FLAG,
          false,
          "Lets a lone developer sign off their own ticket, shown as self-attested.");

  public static final Setting<List<String>> TYPES =
      new Setting<>(
          "ticket.types", ValueType.TEXTS, List.of(), "Ticket types besides the usual ones.");
  public static final Setting<List<String>> STATUSES =
      new Setting<>(
          "ticket.statuses", ValueType.TEXTS, List.of(), "Ticket statuses besides the usual ones.");

  static final List<Setting<?>> ALL = List.of(REMOTE, SIGNERS, SOLO, TYPES, STATUSES);

  private EvidenceSettings() {}
}
