package dev.surety.probation;

import dev.surety.access.Review;
import dev.surety.ticket.Board;
import dev.surety.ticket.Fields;
import dev.surety.ticket.Filing;
import dev.surety.ticket.Filter;
import dev.surety.ticket.Ticket;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The one open ticket on which a person is asked to decide about a flagged agent.
public record DemotionTickets(Board board) {
  private static final String LABEL = "probation";

  /// Files the ticket, or brings its list of failures up to date.
  Ticket file(String agent, List<Review.Failure> failures) {
    var description =
        """
        %1$s failed probation, so its changes need a person until someone decides.

        %2$s

        To keep it: surety access keep %1$s --human NAME --reason TEXT
        To demote it: surety access demote %1$s --human NAME --reason TEXT
        """
            .formatted(
                agent,
                failures.stream()
                    .limit(50)
                    .map(failure -> "- " + failure.line())
                    .collect(Collectors.joining("\n")));
    var draft = draft(agent, description);
    return open(agent)
        .findFirst()
        .map(ticket ->
            ticket.fields().text("description").equals(draft.text("description"))
                ? ticket
                : board.update(
                    ticket.id(), fields -> fields.with("description", draft.text("description"))))
        .orElseGet(() -> board.create(draft, Filing.SURETY));
  }

  public void close(String agent, String decision) {
    open(agent).forEach(ticket -> board.close(ticket.id(), decision, false));
  }

  private Stream<Ticket> open(String agent) {
    var title = draft(agent, "").text("title");
    return board.list(Filter.NOT_CLOSED.label(List.of(LABEL))).stream()
        .filter(ticket -> ticket.title().equals(title));
  }

  private static Fields draft(String agent, String description) {
    return Filing.draft(
            "task", "Decide whether to demote " + agent, description, LABEL, Filing.NEEDS_PERSON)
        .with("priority", 1);
  }
}
