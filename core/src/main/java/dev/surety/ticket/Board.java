package dev.surety.ticket;

import dev.surety.base.UserError;
import dev.surety.git.Repository;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.Refusal;
import dev.surety.store.Store;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The tickets of one repository, shared by its worktrees. Every change is one transaction, and
/// joins one that the caller has open on the store.
public final class Board {
  private final Repository repository;
  private final Store store;
  private final TicketTable table;
  private @Nullable Ledger ledger;

  public Board(Repository repository, Store store) {
    this.repository = repository;
    this.store = store;
    table = new TicketTable(store);
  }

  /// Finds a ticket by its id, or by the part after the prefix if only one has that.
  public Optional<Ticket> find(String id) {
    return table
        .get(id)
        .filter(ticket -> !ticket.status().equals(Ticket.DELETED))
        .or(() ->
            Optional.of(page(Filter.ALL.shortId(id), 0, 2))
                .filter(found -> found.size() == 1)
                .map(List::getFirst));
  }

  public Ticket require(String id) {
    return find(id)
        .orElseThrow(() ->
            new UserError(
                "No ticket has the id " + id,
                "Run `surety ticket list --all` to include closed tickets."));
  }

  public List<Ticket> list(Filter filter) {
    return page(filter, 0, -1);
  }

  public List<Ticket> page(Filter filter, int offset, int limit) {
    var tickets = new ArrayList<Ticket>();
    table.select(filter, offset, limit, tickets::add);
    return tickets;
  }

  /// For lists too long to hold. A negative `limit` is none.
  public void forEach(Filter filter, int limit, Consumer<Ticket> action) {
    table.select(filter, 0, limit, action);
  }

  public Map<String, Integer> countByStatus(Filter filter) {
    return table.countByStatus(filter);
  }

  public int count(Filter filter) {
    return countByStatus(filter).values().stream().mapToInt(Integer::intValue).sum();
  }

  public Filter ready() {
    return Filter.ready(repository.host().clock().instant());
  }

  /// The links that other tickets have to this one.
  public List<Link> dependents(String id) {
    return table.linksTo(id);
  }

  /// The ids that hold a ticket back: its own blockers, and a parent that is blocked.
  public List<String> blockers(Ticket ticket) {
    var parent =
        ticket
            .parent()
            .filter(id -> count(Filter.BLOCKED.id(id)) > 0 && !table.holding(id).isEmpty());
    return Stream.concat(table.holding(ticket.id()).stream(), parent.stream()).toList();
  }

  public Ticket create(Fields draft, String actor) {
    return create(draft, Optional.empty(), actor);
  }

  /// `draft` has a title and any other of beads' fields. Add further links with [#link].
  public Ticket create(Fields draft, Optional<String> parent, String actor) {
    return store.transaction(() -> {
      var parentId = parent.map(id -> require(id).id());
      var id =
          draft.text("id").isEmpty()
              ? TicketIds.next(table, repository, parentId)
              : draft.text("id");
      if (table.get(id).isPresent()) {
        throw new UserError(
            "A ticket already has the id " + id, "Leave the id out, and one is made up.");
      }
      var now = now();
      var ticket =
          table.save(
              Fields.EMPTY
                  .with("id", id)
                  .with("title", draft.text("title"))
                  .with("status", Ticket.OPEN)
                  .with("priority", 2)
                  .with("issue_type", "task")
                  .and(draft)
                  .with("created_at", now)
                  .with("created_by", actor)
                  .with("updated_at", now)
                  .with("dependency_count", 0)
                  .with("dependent_count", 0)
                  .with("comment_count", 0));
      return parentId.map(target -> link(new Link(id, target, Link.PARENT), actor)).orElse(ticket);
    });
  }

  /// Applies `edit` to the ticket's fields. It cannot close a ticket that [#close] would refuse.
  public Ticket update(String id, UnaryOperator<Fields> edit) {
    return store.transaction(() -> {
      var ticket = require(id);
      var edited = edit.apply(ticket.fields());
      if (!ticket.isClosed() && edited.text("status").equals(Ticket.CLOSED)) {
        requireNoSpec(ticket);
        requireUnblocked(ticket);
      }
      return save(ticket, edited);
    });
  }

  /// Chooses the first ready ticket of `among` that is free for `actor`, and claims it.
  public Optional<Ticket> claimNext(Filter among, String actor) {
    return store.transaction(() ->
        page(among.status(List.of(Ticket.OPEN)).assignee(List.of("", actor)), 0, 1).stream()
            .findFirst()
            .map(ticket -> claim(ticket.id(), actor)));
  }

  /// Refuses a ticket that is not open, or that is assigned to someone else.
  public Ticket claim(String id, String actor) {
    return store.transaction(() -> {
      var ticket = require(id);
      if (!ticket.status().equals(Ticket.OPEN) || !List.of("", actor).contains(ticket.assignee())) {
        var holder = ticket.assignee().isEmpty() ? "" : " and assigned to " + ticket.assignee();
        throw new Refusal(
            ticket.id() + " is " + ticket.status() + holder,
            "Take another with `surety ticket ready --claim`, or free this one with `surety ticket reopen "
                + ticket.id()
                + "`.");
      }
      return save(
          ticket, ticket.fields().with("status", Ticket.IN_PROGRESS).with("assignee", actor));
    });
  }

  /// Makes a closed or claimed ticket open, and free for anyone to claim.
  public Ticket reopen(String id) {
    return update(
        id,
        fields -> fields.with("status", Ticket.OPEN).without("assignee").without("defer_until"));
  }

  /// Closes a ticket that has no spec. `force` overlooks its blockers and open children.
  public Ticket close(String id, String reason, boolean force) {
    return store.transaction(() -> {
      var ticket = require(id);
      if (ticket.isClosed()) {
        return ticket;
      }
      requireNoSpec(ticket);
      if (!force) {
        requireUnblocked(ticket);
      }
      return save(
          ticket, ticket.fields().with("status", Ticket.CLOSED).with("close_reason", reason));
    });
  }

  /// Closes any ticket as not done.
  public Ticket giveUp(String id, String reason) {
    if (reason.isBlank()) {
      throw new UserError("Giving a ticket up takes a reason", "Add --reason TEXT.");
    }
    return store.transaction(
        () -> close(require(id), new Closure(false, "", "", "Not done: " + reason)));
  }

  /// Closes a ticket whose evidence the caller has found complete.
  public Ticket closeAsDone(String id, Closure closure) {
    return store.transaction(() -> close(require(id), closure));
  }

  public Ticket comment(String id, String author, String text) {
    if (text.isBlank()) {
      throw new UserError("The comment is empty", "Give its text after the ticket's id.");
    }
    return update(
        id,
        fields -> {
          var comments = new ArrayList<>(fields.objects("comments"));
          comments.add(
              Fields.EMPTY
                  .with("id", UUID.randomUUID().toString())
                  .with("issue_id", fields.text("id"))
                  .with("author", author)
                  .with("text", text)
                  .with("created_at", now()));
          return fields.withObjects("comments", comments).with("comment_count", comments.size());
        });
  }

  /// Adds a dependency, and returns the dependent ticket. Two tickets have at most one in each
  /// direction.
  public Ticket link(Link wanted, String actor) {
    return store.transaction(() -> {
      var ticket = require(wanted.ticket());
      var link = new Link(ticket.id(), require(wanted.target()).id(), wanted.type());
      if (!Links.admit(table, link)) {
        return ticket;
      }
      var edges = new ArrayList<>(ticket.fields().objects("dependencies"));
      edges.add(
          Fields.EMPTY
              .with("issue_id", link.ticket())
              .with("depends_on_id", link.target())
              .with("type", link.type())
              .with("created_at", now())
              .with("created_by", actor));
      var linked = relink(ticket, edges, link.target());
      Links.requireNoCycle(table, link);
      return linked;
    });
  }

  public Ticket unlink(String id, String target) {
    return store.transaction(() -> {
      var ticket = require(id);
      var targetId = find(target).map(Ticket::id).orElse(target);
      var edges = new ArrayList<>(ticket.fields().objects("dependencies"));
      if (!edges.removeIf(edge -> edge.text("depends_on_id").equals(targetId))) {
        throw new UserError(
            ticket.id() + " does not depend on " + targetId,
            "Run `surety ticket dep list " + ticket.id() + "`.");
      }
      return relink(ticket, edges, targetId);
    });
  }

  /// Beads counts only the links that block.
  private Ticket relink(Ticket ticket, List<Fields> edges, String target) {
    long blockers =
        edges.stream()
            .filter(edge -> Link.read(ticket.id(), edge).type().equals(Link.BLOCKS))
            .count();
    var saved =
        save(
            ticket,
            ticket.fields().withObjects("dependencies", edges).with("dependency_count", blockers));
    table
        .get(target)
        .ifPresent(other ->
            table.save(
                other
                    .fields()
                    .with("dependent_count", count(Filter.ALL.linkedTo(target, Link.BLOCKS)))));
    return saved;
  }

  private Ticket close(Ticket ticket, Closure closure) {
    if (Closure.hasSpec(ledger(), ticket.id())) {
      ledger()
          .following(Closure.ATTACHMENT)
          .append(Closure.KIND, ticket.id(), Actor.SURETY, closure);
    }
    return save(
        ticket,
        ticket.fields().with("status", Ticket.CLOSED).with("close_reason", closure.reason()));
  }

  /// Kept, so that closing many tickets verifies it once. Used only within a transaction.
  private Ledger ledger() {
    if (ledger == null) {
      ledger = new Ledger(repository, store);
    }
    return ledger;
  }

  private void requireNoSpec(Ticket ticket) {
    if (Closure.hasSpec(ledger(), ticket.id())) {
      throw Closure.bypassed("", ticket.id());
    }
  }

  private void requireUnblocked(Ticket ticket) {
    var waiting = new ArrayList<>(table.holding(ticket.id()));
    if (ticket.type().equals("epic")) {
      list(Filter.NOT_CLOSED.linkedTo(ticket.id(), Link.PARENT))
          .forEach(child -> waiting.add(child.id()));
    }
    if (!waiting.isEmpty()) {
      throw new Refusal(
          ticket.id() + " still waits for " + String.join(", ", waiting),
          "Close those first, or run `surety ticket close " + ticket.id() + " --force`.");
    }
  }

  /// Keeps the times in step with the status.
  private Ticket save(Ticket before, Fields edited) {
    var now = now();
    var status = edited.text("status");
    // An import keeps the later of two copies, so an edit is the later whatever the clock says.
    var updated =
        before
            .fields()
            .time("updated_at")
            .filter(last -> !last.isBefore(Instant.parse(now)))
            .map(last -> last.plusMillis(1).toString())
            .orElse(now);
    var fields = edited.with("id", before.id()).with("updated_at", updated);
    if (!status.equals(Ticket.CLOSED)) {
      fields = fields.without("closed_at").without("close_reason");
    } else if (!before.isClosed()) {
      fields = fields.with("closed_at", now);
    }
    boolean starts = status.equals(Ticket.IN_PROGRESS) && !before.status().equals(status);
    return table.save(starts ? fields.with("started_at", now) : fields);
  }

  private String now() {
    return repository.host().clock().instant().truncatedTo(ChronoUnit.MILLIS).toString();
  }
}
