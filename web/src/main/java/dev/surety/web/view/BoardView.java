package dev.surety.web.view;

import dev.surety.agent.Runs;
import dev.surety.ticket.Filter;
import dev.surety.ticket.Link;
import dev.surety.ticket.Ticket;
import dev.surety.web.Route;
import dev.surety.web.Sources;
import dev.surety.work.Attempt;
import dev.surety.work.Dispatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// Tickets by state. Follow-ups and A/B pairs sit inside their parent's card, unless the board is
/// searched or filtered: then every match has a card of its own.
public record BoardView(List<Column> columns, List<Runs.Underway> running, boolean narrowed) {
  /// The tickets in one state. `more` is whether any follow those in `cards`.
  public record Column(String status, int count, List<Card> cards, boolean more) {}

  /// `grouped` holds up to [#GROUPED] follow-ups and A/B tickets, and one more if there are more.
  public record Card(
      Ticket ticket, List<String> labels, Optional<Attempt> attempt, List<Ticket> grouped) {}

  public static final int GROUPED = 9;

  private static final int IN_A_COLUMN = 20;
  private static final int ALONE = 60;
  private static final List<String> GROUPING_LABELS = List.of("follow-up", Dispatcher.AB);
  private static final List<String> ALWAYS =
      List.of(Ticket.OPEN, Ticket.IN_PROGRESS, Ticket.CLOSED);

  public static BoardView of(Sources sources, Route route) {
    var board = sources.board();
    var narrowing = narrowing(route);
    var filter = narrowing.orElse(Filter.ALL.withoutChildrenLabelled(GROUPING_LABELS));
    var chosen = route.value("status");
    var counts = board.countByStatus(chosen.isEmpty() ? filter : filter.status(List.of(chosen)));
    int size = chosen.isEmpty() ? IN_A_COLUMN : ALONE;
    int offset = chosen.isEmpty() ? 0 : route.offset(size);
    var columns = new ArrayList<Column>();
    for (var status : chosen.isEmpty() ? inOrder(counts.keySet()) : List.of(chosen)) {
      int count = counts.getOrDefault(status, 0);
      // Asking for no more than there are ends a search at its last match.
      var tickets =
          board.page(
              filter.status(List.of(status)), offset, Math.clamp((long) count - offset, 0, size));
      var cards = tickets.stream().map(ticket -> card(sources, ticket)).toList();
      columns.add(new Column(status, count, cards, offset + size < count));
    }
    return new BoardView(
        columns, sources.runs().underway(), narrowing.isPresent() || !chosen.isEmpty());
  }

  public boolean isEmpty() {
    return columns.stream().allMatch(column -> column.count() == 0);
  }

  private static List<String> inOrder(Set<String> used) {
    return Stream.concat(ALWAYS.stream(), used.stream())
        .distinct()
        .sorted(Comparator.comparing(Ticket.CLOSED::equals))
        .toList();
  }

  private static Optional<Filter> narrowing(Route route) {
    var filter = Filter.ALL;
    for (var entry : route.query().entrySet()) {
      var value = entry.getValue();
      filter =
          switch (entry.getKey()) {
            case "q" -> filter.containing(value);
            case "type" -> filter.type(List.of(value));
            case "label" -> filter.label(List.of(value));
            case "assignee" -> filter.assignee(List.of(value));
            case "priority" -> filter.priority("01234".indexOf(value), "01234".indexOf(value));
            case "parent" -> filter.linkedTo(value, Link.PARENT);
            default -> filter;
          };
    }
    return Optional.of(filter).filter(chosen -> !chosen.equals(Filter.ALL));
  }

  private static Card card(Sources sources, Ticket ticket) {
    var grouped =
        sources.board().dependents(ticket.id()).stream()
            .filter(link -> link.type().equals(Link.PARENT))
            .limit(5L * GROUPED)
            .flatMap(link -> sources.board().find(link.ticket()).stream())
            .filter(child -> !Collections.disjoint(child.labels(), GROUPING_LABELS))
            .limit(GROUPED + 1)
            .toList();
    return new Card(ticket, ticket.labels(), sources.attempts().latest(ticket.id()), grouped);
  }
}
