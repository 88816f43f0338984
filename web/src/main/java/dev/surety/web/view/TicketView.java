package dev.surety.web.view;

import dev.surety.ticket.Board;
import dev.surety.ticket.Link;
import dev.surety.ticket.Ticket;
import dev.surety.ticket.evidence.Dossier;
import dev.surety.ticket.evidence.Readiness;
import dev.surety.ticket.evidence.TicketEvidence;
import dev.surety.web.Route;
import dev.surety.web.Sources;
import dev.surety.work.Attempt;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// One ticket, with its spec held against the evidence on one commit.
///
/// @param onBoard empty for a ticket that is known only from another clone's records
/// @param readiness empty for a ticket without a spec
/// @param elsewhere the commit of the latest evidence, when that is not the one judged
public record TicketView(
    String id,
    Optional<Ticket> onBoard,
    Optional<Readiness> readiness,
    Optional<String> elsewhere,
    List<Attempt> attempts,
    List<Relation> relations,
    int relationsLeftOut) {
  /// Another ticket, and what it is to this one.
  public record Relation(String kind, Ticket ticket) {}

  private static final int RELATIONS = 60;

  /// Work in hand is judged on the checkout, as `ticket done` does. An agent's work and a closed
  /// ticket are judged where their evidence is.
  public static Optional<TicketView> of(Sources sources, Route route) {
    var ticket = sources.board().find(route.key());
    var id = ticket.map(Ticket::id).orElse(route.key());
    var authority = sources.authority().get();
    var evidence =
        new TicketEvidence(
            sources.ledger(),
            authority.signers(),
            authority.config(),
            ticket.map(Ticket::owners).orElse(List.of()));
    var dossier = evidence.dossier(id);
    if (ticket.isEmpty() && dossier.isEmpty()) {
      return Optional.empty();
    }
    var attempts = sources.attempts().of(id);
    var evidenced = dossier.flatMap(Dossier::workCommit);
    boolean inHand =
        attempts.isEmpty()
            && ticket.filter(open -> !open.isClosed()).isPresent()
            && route.value("at").isEmpty();
    var head = sources.repository().findCommit("HEAD").filter(_ -> dossier.isPresent());
    var readiness =
        evidenced
            .filter(_ -> !inHand)
            .map(commit -> evidence.at(id, commit))
            .or(() -> head.map(commit -> evidence.inCheckout(id, commit.id())));
    var outward = ticket.map(Ticket::links).orElse(List.of());
    var inward = sources.board().dependents(id);
    var relations =
        Stream.concat(outward.stream(), inward.stream())
            .limit(RELATIONS)
            .flatMap(link -> relation(sources.board(), link, link.ticket().equals(id)).stream())
            .toList();
    return Optional.of(
        new TicketView(
            id,
            ticket,
            readiness,
            evidenced.filter(
                commit -> !readiness.map(Readiness::commit).equals(Optional.of(commit))),
            attempts,
            relations,
            Math.max(0, outward.size() + inward.size() - RELATIONS)));
  }

  private static Optional<Relation> relation(Board board, Link link, boolean outward) {
    var kind =
        switch (link.type()) {
          case Link.PARENT -> outward ? "parent" : "child";
          case Link.BLOCKS -> outward ? "waits for" : "holds back";
          case "discovered-from" -> outward ? "found in" : "led to";
          default -> link.type() + (outward ? "" : " this");
        };
    return board
        .find(outward ? link.target() : link.ticket())
        .map(other -> new Relation(kind, other));
  }
}
