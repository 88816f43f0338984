package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.ticket.Board;
import dev.surety.ticket.Link;
import dev.surety.ticket.Ticket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

public final class TicketShow implements Command {
  /// Shown in the heading or in a section of their own.
  private static final Set<String> PLACED =
      Set.of(
          "_type",
          "id",
          "title",
          "status",
          "priority",
          "issue_type",
          "assignee",
          "labels",
          "dependencies",
          "comments",
          "description",
          "design",
          "acceptance_criteria",
          "notes",
          "dependency_count",
          "dependent_count",
          "comment_count");

  @Override
  public Usage usage() {
    return new Usage(
        "ticket show", "ID...", "Show a ticket in full.", "surety ticket show shop-4k2x9a");
  }

  @Override
  public Exit run(Invocation call) {
    var board = TicketFlags.board(call);
    var tickets = call.operands().stream().map(board::require).toList();
    if (!call.wantsJson()) {
      tickets.forEach(ticket -> describe(call.out(), board, ticket));
      return Exit.OK;
    }
    var json = tickets.stream().map(Ticket::json).toList();
    call.out()
        .raw(json.size() == 1 ? json.getFirst() + "\n" : "[" + String.join(",", json) + "]\n");
    return Exit.OK;
  }

  private static void describe(Terminal out, Board board, Ticket ticket) {
    var fields = ticket.fields();
    out.write(Style.BOLD, TicketOutput.summary(ticket)).line("");
    var rows = new ArrayList<List<String>>();
    if (!ticket.labels().isEmpty()) {
      rows.add(List.of("  labels", String.join(", ", ticket.labels())));
    }
    for (var name : fields.names()) {
      var raw = fields.raw(name).orElse("");
      if (!PLACED.contains(name)) {
        rows.add(List.of("  " + name, raw.startsWith("\"") ? fields.text(name) : raw));
      }
    }
    out.table(rows);
    section(out, "Description", fields.text("description"));
    section(out, "Design", fields.text("design"));
    section(out, "Acceptance criteria", fields.text("acceptance_criteria"));
    section(out, "Notes", fields.text("notes"));
    section(out, "Depends on", DepList.describe(board, ticket.links(), Link::target));
    section(
        out,
        "Depended on by",
        DepList.describe(board, board.dependents(ticket.id()), Link::ticket));
    for (var comment : fields.objects("comments")) {
      section(
          out,
          "Comment by " + comment.text("author") + " at " + comment.text("created_at"),
          comment.text("text"));
    }
  }

  private static void section(Terminal out, String heading, String text) {
    if (!text.isBlank()) {
      out.write("\n").write(Style.BOLD, Terminal.oneLine(heading)).line("");
      text.lines().forEach(line -> out.line("  " + line));
    }
  }
}
