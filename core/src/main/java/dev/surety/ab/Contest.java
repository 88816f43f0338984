package dev.surety.ab;

import dev.surety.agent.Agent;
import dev.surety.agent.Role;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// An A/B comparison: the same tickets, given to an incumbent and its challengers from one base.
///
/// @param id that of its memo's ticket
/// @param lands whether the better side of each ticket is put forward to land
/// @param settled the tickets whose sides have been chosen between
public record Contest(
    String id,
    Instant started,
    String base,
    Agent incumbent,
    List<Agent> challengers,
    List<String> dimensions,
    boolean lands,
    List<Heat> heats,
    List<String> settled) {

  /// One ticket. `side` is the ticket of the incumbent's run at it.
  public record Heat(String ticket, Role role, String side, List<Pair> pairs) {}

  /// A challenger's run at a ticket, and the review that sets it against the incumbent's.
  public record Pair(Agent challenger, String side, Agent judge, String review) {}

  /// The tickets whose attempts belong to this comparison.
  public Set<String> tickets() {
    return heats.stream()
        .flatMap(heat ->
            Stream.concat(
                Stream.of(heat.ticket(), heat.side()), heat.pairs().stream().map(Pair::side)))
        .collect(Collectors.toSet());
  }

  Contest withSettled(String ticket) {
    return new Contest(
        id,
        started,
        base,
        incumbent,
        challengers,
        dimensions,
        lands,
        heats,
        Stream.concat(settled.stream(), Stream.of(ticket)).toList());
  }
}
