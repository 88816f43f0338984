package dev.surety.ticket;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// An item on the board. `stored` is all of it, in beads' JSON; the rest is read from that.
public record Ticket(
    String id,
    String title,
    String status,
    int priority,
    String type,
    String assignee,
    String stored) {
  public static final String OPEN = "open";
  public static final String IN_PROGRESS = "in_progress";
  public static final String CLOSED = "closed";
  public static final List<String> STATUSES =
      List.of(OPEN, IN_PROGRESS, "blocked", "deferred", CLOSED, "pinned", "hooked");
  public static final List<String> TYPES =
      List.of(
          "task",
          "bug",
          "feature",
          "epic",
          "chore",
          "decision",
          "spike",
          "story",
          "milestone",
          "docs",
          "question",
          "investigation",
          "message",
          "molecule",
          "gate");

  /// The status of a ticket that was deleted in beads.
  static final String DELETED = "tombstone";

  private static final int TITLE_LIMIT = 500;

  /// Checks the fields that the board relies on.
  static Ticket of(Fields fields) {
    var id = fields.text("id");
    if (id.isEmpty()
        || id.chars().anyMatch(c -> Character.isWhitespace(c) || Character.isISOControl(c))) {
      throw Fields.invalid("a ticket needs an id without spaces");
    }
    var status = orElse(fields.text("status"), OPEN);
    var title = fields.text("title");
    if ((title.isBlank() && !status.equals(DELETED))
        || title.getBytes(UTF_8).length > TITLE_LIMIT) {
      throw Fields.invalid("a ticket needs a title of at most " + TITLE_LIMIT + " bytes");
    }
    var priority = fields.raw("priority").orElse("2");
    if (priority.length() != 1 || !"01234".contains(priority)) {
      throw Fields.invalid("priority must be a number from 0 to 4, not " + priority);
    }
    return new Ticket(
        id,
        title,
        status,
        Integer.parseInt(priority),
        orElse(fields.text("issue_type"), "task"),
        fields.text("assignee"),
        fields.json());
  }

  public Fields fields() {
    return Fields.parse(stored);
  }

  public List<String> labels() {
    return fields().texts("labels");
  }

  /// What this ticket depends on or refers to.
  public List<Link> links() {
    return Link.of(id, fields());
  }

  public Optional<String> parent() {
    return links().stream()
        .filter(link -> link.type().equals(Link.PARENT))
        .map(Link::target)
        .findFirst();
  }

  /// Who may not vouch for this ticket's work.
  public List<String> owners() {
    return Stream.of(assignee, fields().text("owner"))
        .filter(name -> !name.isBlank())
        .distinct()
        .toList();
  }

  public boolean isClosed() {
    return status.equals(CLOSED);
  }

  /// The ticket for scripts, with the defaults that an imported line may have left out.
  @JsonValue
  @JsonRawValue
  public String json() {
    return has("\"status\":\"" + status + '"')
            && has("\"priority\":" + priority)
            && has("\"issue_type\":\"" + type + '"')
        ? stored
        : fields()
            .with("status", status)
            .with("priority", priority)
            .with("issue_type", type)
            .json();
  }

  /// Whether the field comes before any inner object, and so is surely the ticket's own. This saves
  /// parsing nearly every ticket of a listing.
  private boolean has(String field) {
    int at = stored.indexOf(field);
    return at >= 0 && stored.lastIndexOf('{', at) == 0;
  }

  private static String orElse(String text, String fallback) {
    return text.isEmpty() ? fallback : text;
  }
}
