package dev.surety.gate;

import dev.surety.config.Config;
import dev.surety.config.GateSettings;
import dev.surety.forge.Request;
import dev.surety.forge.Requirement;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Signers;
import dev.surety.ticket.Board;
import dev.surety.ticket.Closure;
import dev.surety.ticket.evidence.TicketEvidence;
import java.util.List;

/// Looks up the tickets that a request names.
record NamedTickets(Ledger ledger, Board board, Signers signers, Config config) {
  List<Facts.Ticket> in(Request request) {
    var named = TicketLine.idsIn(request.description());
    if (named.isEmpty()) {
      return List.of();
    }
    var withSpec =
        ledger.find(Closure.ATTACHMENT).stream().map(LedgerRecord::subject).distinct().toList();
    return named.stream()
        .map(written -> withSpec.contains(written) ? written : TicketLine.meant(written, withSpec))
        .distinct()
        .map(id ->
            withSpec.contains(id)
                ? new Facts.Ticket(id, true, true, gaps(id, request.head()))
                : new Facts.Ticket(id, exists(id), false, List.of()))
        .toList();
  }

  private List<Reason> gaps(String id, String head) {
    return new TicketEvidence(ledger, signers, config)
        .at(id, head).gapsBeforeMerge().stream()
            .map(gap -> Reason.block("ticket", "Ticket " + id + ": " + gap.message(), gap.remedy()))
            .toList();
  }

  private boolean exists(String id) {
    return config.get(GateSettings.OTHER_TICKETS).stream()
            .anyMatch(pattern -> Requirement.matches(pattern, id))
        || board.find(id).isPresent();
  }
}
