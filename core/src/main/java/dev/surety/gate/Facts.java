package dev.surety.gate;

import dev.surety.config.Config;
import dev.surety.forge.Project;
import dev.surety.forge.Snapshot;
import dev.surety.rules.Finding;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/// Everything that a decision rests on.
///
/// @param base absent when the request is over, or its commits could not be read
/// @param pin the head that a merge about to happen names; absent when nothing is being merged
/// @param further reasons found while gathering, such as a ledger that could not be synced
/// @param approvers the people who approved this head in the ledger
/// @param waivers those for this request that count and are unspent, newest first
record Facts(
    Project project,
    Snapshot snapshot,
    Optional<Inquiry.Base> base,
    Config config,
    Optional<String> pin,
    List<Finding> findings,
    List<Ticket> tickets,
    List<Reason> further,
    List<String> approvers,
    List<Waivers.Entry> waivers,
    Instant now) {
  /// A ticket that the request names, with what its spec still lacks on the head.
  record Ticket(String id, boolean exists, boolean hasSpec, List<Reason> gaps) {}
}
