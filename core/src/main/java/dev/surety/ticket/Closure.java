package dev.surety.ticket;

import dev.surety.ledger.Ledger;
import dev.surety.ledger.Refusal;
import java.time.Instant;
import java.util.HashMap;
import java.util.Set;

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

  /// The tickets whose latest spec has no closure on record.
  static Set<String> outstanding(Ledger ledger) {
    ledger.requireWhole();
    var attached = new HashMap<String, Instant>();
    ledger.find(ATTACHMENT).forEach(record -> attached.put(record.subject(), record.time()));
    for (var closure : ledger.find(KIND)) {
      attached.computeIfPresent(
          closure.subject(), (_, time) -> time.isAfter(closure.time()) ? time : null);
    }
    return attached.keySet();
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
