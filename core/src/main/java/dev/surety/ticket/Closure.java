package dev.surety.ticket;

import dev.surety.ledger.Ledger;
import dev.surety.ledger.Refusal;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/// The ledger's record of why a ticket with a spec was closed: it was done, or it was given up.
///
/// @param commit where the evidence held; empty for a ticket that was given up
public record Closure(boolean done, String spec, String commit, String reason) {
  public static final String KIND = "closure";

  /// The kind of the record that binds a spec to a ticket.
  public static final String ATTACHMENT = "attachment";

  static boolean hasSpec(Ledger ledger, String ticket) {
    ledger.requireWhole();
    return !ledger.find(ATTACHMENT, ticket).isEmpty();
  }

  /// For each ticket with a spec, the reason on record for closing it since that was attached.
  static Map<String, Optional<String>> reasons(Ledger ledger) {
    ledger.requireWhole();
    var attached = new HashMap<String, Instant>();
    var reasons = new HashMap<String, Optional<String>>();
    for (var attachment : ledger.find(ATTACHMENT)) {
      attached.put(attachment.subject(), attachment.time());
      reasons.put(attachment.subject(), Optional.empty());
    }
    for (var closure : ledger.find(KIND)) {
      if (!attached.getOrDefault(closure.subject(), Instant.MAX).isAfter(closure.time())) {
        reasons.put(closure.subject(), Optional.of(closure.body(Closure.class).reason()));
      }
    }
    return reasons;
  }

  static Refusal bypassed(String prefix, String ticket) {
    return new Refusal(
        prefix + ticket + " has a spec, so only its evidence can close it as done",
        "Run `surety ticket done "
            + ticket
            + "`, or give it up with `surety ticket close "
            + ticket
            + " --not-done --reason TEXT`.");
  }
}
