package dev.surety.ticket;

import dev.surety.base.Secrets;
import java.util.List;

/// Tickets that Surety files by itself.
public record Filing(Board board) {
  /// The author of those tickets, and the assignee of those that the scheduler holds.
  public static final String SURETY = "surety";

  /// No agent is given a ticket with this label.
  public static final String NEEDS_PERSON = "needs-person";

  /// Few enough characters for the board's limit in bytes.
  private static final int TITLE_LENGTH = 120;

  /// A ticket from text that an agent may have written.
  public static Fields draft(String type, String title, String description, String... labels) {
    var line = Secrets.redact(title).replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
    var fitted =
        line.codePointCount(0, line.length()) > TITLE_LENGTH
            ? line.substring(0, line.offsetByCodePoints(0, TITLE_LENGTH - 1)) + "…"
            : line;
    return Fields.titled(fitted)
        .with("issue_type", type)
        .with("description", Secrets.redact(description))
        .withTexts("labels", List.of(labels));
  }

  /// Files the draft, or adds to the unclosed ticket that has its first label and its title.
  public Ticket once(Fields draft) {
    return board.list(Filter.NOT_CLOSED.label(draft.texts("labels").subList(0, 1))).stream()
        .filter(open -> open.title().equals(draft.text("title")))
        .findFirst()
        .map(open -> board.comment(open.id(), SURETY, draft.text("description")))
        .orElseGet(() -> board.create(draft, SURETY));
  }
}
